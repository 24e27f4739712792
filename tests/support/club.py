"""Players at a server, for tests to read like the game. Works on the app in this process, or on a live server."""

import json
import random
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import select, update

from parcellus_engine.rules.cards import DECK
from parcellus_service.games.clocks.timekeeper import Timekeeper, next_due
from parcellus_service.players.codes import code_to_send
from tests.support.live import ask
from tests.support.tables import events, heartbeat, metadata, notices
from tests.support.wsgi import call

# With seat 0 dealing, and each seat giving its first three cards (see `Club.playing`):
#   seat 0 holds 9D JH KC 10S AH QS,  seat 1 holds QC 9C KH AC JD 10H,  seat 2 holds AS 10C 9H KD QD JC,
# and JS is turned up.
FIXED_DECK = "AC JD 10H 9D JH KC  KD QD JC QC 9C KH  10S AH QS AS 10C 9H  JS 10D QH AD 9S KS".split()  # noqa: SIM905


def seeded_decks(seed, count=12):
    chance = random.Random(seed)
    return [chance.sample(DECK, 24) for _ in range(count)]


class Clock:
    """Stands still until it is moved, but for a microsecond at each look, which keeps things in order."""

    def __init__(self):
        self.now = datetime(2030, 1, 1, 9, tzinfo=UTC)

    def __call__(self):
        self.now += timedelta(microseconds=1)
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Reply:
    def __init__(self, status, headers, content):
        self.status, self.headers, self.text = status, headers, content.decode()
        self.json = json.loads(content) if content and "json" in headers.get("Content-Type", "") else None

    @property
    def ok(self):
        assert self.status < 300, self.text
        return self.json

    @property
    def refusal(self):
        assert self.headers["Content-Type"] == "application/problem+json", self.text
        assert self.json["status"] == self.status
        assert self.json["detail"]
        return self.status, self.json["code"]


class Member:
    def __init__(self, club, name=None, token=None):
        self.club, self.name, self.token = club, name, token
        self.get, self.delete = partial(self.call, "GET"), partial(self.call, "DELETE")
        self.post, self.patch = partial(self.call, "POST"), partial(self.call, "PATCH")

    def call(self, method, path, body=None, headers=None, raw=None):
        headers = {**({"Authorization": f"Bearer {self.token}"} if self.token else {}), **(headers or {})}
        return self.club.send(method, path, headers, raw if body is None else json.dumps(body))

    def start(self, *opponents, **options):
        return self.post("/v1/games", {"opponents": opponents, **options}).ok["id"]

    def game(self, game_id):
        return self.get(f"/v1/games/{game_id}").ok

    def invite(self, game_id):
        """The path of its link in the API."""
        return "/v1/invites/" + self.game(game_id)["invite_url"].rpartition("/")[2]

    def fill(self, game_id, seat, opponent):
        return self.post(f"/v1/games/{game_id}/fill", {"seat": seat, "opponent": opponent})

    def story(self, game_id):
        return [line["text"] for line in self.get(f"/v1/games/{game_id}/story").ok["lines"]]

    def turn(self, game_id):
        return self.game(game_id)["you"]["turn"]

    def events(self, game_id):
        return self.get(f"/v1/games/{game_id}/events").ok["events"]

    def send(self, game_id, action):
        return self.post(f"/v1/games/{game_id}/actions", action)

    def act(self, game_id, kind, **details):
        return self.send(game_id, {"type": kind, "turn": self.turn(game_id)["id"], **details})


class Club:
    """`store`, `clock` and `timekeeper` are there only for the app in this process."""

    def __init__(self, app=None, store=None, clock=None, url=None):
        self.app, self.store, self.clock, self.url = app, store, clock, url
        self.stranger = Member(self)
        if store:
            self.timekeeper = Timekeeper(store)
            self.timekeeper.tick()

    def send(self, method, path, headers, data):
        if self.url:
            return Reply(*ask(self.url, method, path, headers, data))
        return Reply(*call(self.app, method, path, headers, data))

    def join(self, name, kind="bot", email=None, confirmed=True, **settings):
        token = self.stranger.post("/v1/players", {"name": name, "kind": kind, "email": email}).ok["token"]
        member = Member(self, name, token)
        if email and confirmed:
            assert member.post("/v1/me/email/confirm", {"code": self.code_for(email)}).ok["email_confirmed"]
        if settings:
            assert member.patch("/v1/me", settings).ok
        return member

    def trio(self, mail=False, **settings):
        return [
            self.join(name, email=f"{name}@example.org" if mail else None, **settings) for name in ("ann", "bo", "cy")
        ]

    def playing(self, trio, deck=FIXED_DECK, **options):
        """A game whose giving is done, so that seat 1 is to move."""
        game_id = trio[0].start(trio[1].name, trio[2].name, setup={"first_dealer": 0, "decks": [deck]}, **options)
        for member in trio[1:]:
            if member.game(game_id)["status"] == "waiting" and member.turn(game_id):
                assert member.act(game_id, "accept").ok
        for seat, member in enumerate(trio):
            assert member.act(game_id, "give", cards=deck[6 * seat : 6 * seat + 3]).ok
        return game_id

    def play_out(self, members, game_id, seed=0):
        chance = random.Random(seed)
        while any(turns := [(member, turn) for member in members if (turn := member.turn(game_id))]):
            for member, turn in turns:
                assert member.send(game_id, chance.choice([a for a in turn["actions"] if a["type"] != "decline"])).ok
        return members[0].game(game_id)

    def wait(self, each_moment=lambda: None, **span):
        """Let time pass with the service running. `clock.advance` alone is an outage."""
        end = self.clock.now + timedelta(**span)
        while True:
            with self.store.write() as tx:
                self.clock.now = max(self.clock.now, min(next_due(tx) or end, end))
                tx.execute(update(heartbeat).values(at=self.clock.now))
            self.timekeeper.tick()
            each_moment()
            if self.clock.now >= end:
                return

    def notices(self, kind=None):
        with self.store.read() as tx:
            rows = tx.execute(select(notices).order_by(notices.c.created_at, notices.c.seat)).all()
        return [row for row in rows if kind in (None, row.kind)]

    def log(self, game_id, *columns):
        """A game's rows in the event log."""
        query = select(*(events.c[name] for name in columns or events.c.keys()))
        with self.store.read() as tx:
            return tx.execute(query.where(events.c.game_id == game_id).order_by(events.c.seq)).all()

    def stored(self):
        """Every row in the database, by table."""
        with self.store.read() as tx:
            return {name: sorted(map(str, tx.execute(select(table)))) for name, table in metadata.tables.items()}

    def code_for(self, address):
        """The newest code queued for an address."""
        notice = [row for row in self.notices() if row.address == address and row.kind.endswith("_code")][-1]
        with self.store.read() as tx:
            return code_to_send(tx, json.loads(notice.details)["code_id"])
