"""Players who keep playing whatever happens to the server, and note what it tells them."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException

from tests.support.club import Club, Reply
from tests.support.live import ask, eventually

PATIENCE_SECONDS = 90
# A `mail` or `hook` player moves only once told, so a lost notice leaves a game hanging. A `sleeper` never moves.
LINEUPS = [
    ("bot", "bot", "bot"),
    ("bot", "bot", "house:medium"),
    ("bot", "house:hard", "house:easy"),
    ("mail", "mail", "hook"),
    ("hook", "house:hard", "mail"),
    ("mail", "bot", "hook"),
    ("bot", "sleeper", "house:easy"),
]


class Balancer(Club):
    """Sends each request to any node, and again until one answers with something other than 503."""

    def __init__(self, nodes, seed=0, timeout=2):
        super().__init__()
        self.nodes, self.timeout, self.chance = nodes, timeout, random.Random(seed)
        self.answers = Counter()
        self.closed = False
        self._shunned_until = {}

    def send(self, method, path, headers, data):
        return eventually(lambda: self.try_once(method, path, headers, data), PATIENCE_SECONDS)

    def try_once(self, method, path, headers, data):
        assert not self.closed, "the test is over"
        awake = [node for node in self.nodes if self._shunned_until.get(node, 0) < time.monotonic()]
        node = self.chance.choice(awake or self.nodes)
        try:
            reply = Reply(*ask(node.url, method, path, headers, data, self.timeout))
        except (OSError, HTTPException) as error:
            if isinstance(error, TimeoutError):
                self._shunned_until[node] = time.monotonic() + 3
            self.answers["none"] += 1
            time.sleep(0.1)
            return None
        self.answers[reply.status] += 1
        if reply.status != 503:
            return reply
        assert not path.startswith("/v1/") or reply.refusal == (503, "unavailable")
        assert int(reply.headers["Retry-After"]) > 0
        time.sleep(0.1)
        return None


class Party:
    """Three seats that play one game after another."""

    def __init__(self, number, nodes, inboxes, ledger, seed):
        self.lineup = LINEUPS[number]
        self.inboxes, self.ledger = inboxes, ledger
        self.chance = random.Random(f"{seed} {number}")
        self.club = Balancer(nodes, f"{seed} {number}", timeout=30)
        self.names = [role if ":" in role else f"{role}{number}{seat}" for seat, role in enumerate(self.lineup)]
        self.members = {seat: self._join(seat) for seat, role in enumerate(self.lineup) if ":" not in role}
        self.club.timeout = 2  # Signing up cannot be repeated. All that follows can.
        self.games, self.steps = [], 0

    def _join(self, seat):
        name, role = self.names[seat], self.lineup[seat]
        if role == "hook":
            return self.club.join(name, webhook_url=self.inboxes.webhook_url(name))
        if role != "mail":
            return self.club.join(name)
        member = self.club.join(name, email=f"{name}@example.org", confirmed=False)
        mails = eventually(lambda: self.inboxes.smtp.to(f"{name}@example.org"))
        assert member.post("/v1/me/email/confirm", {"code": mails[0].code}).ok
        return member

    def play_until(self, last_round):
        while not last_round.is_set():
            clock = 1 if "sleeper" in self.lineup else None
            body = {"opponents": self.names[1:], "rules": {"target": 20}, "turn_seconds": clock}
            created = self.members[0].post("/v1/games", body, {"Idempotency-Key": f"game-{len(self.games)}"})
            self.games.append(created.ok["id"])
            self._play(self.games[-1])

    def _play(self, game_id):
        seq, moved_at = 0, time.monotonic()
        while True:
            for seat, member in self.members.items():
                game = member.game(game_id)
                assert game["seq"] >= seq, f"{game_id} went back in time"
                if game["seq"] > seq:
                    seq, moved_at, self.steps = game["seq"], time.monotonic(), self.steps + 1
                if game["status"] == "finished":
                    return
                self._answer(seat, game)
            assert time.monotonic() - moved_at < PATIENCE_SECONDS, f"{game_id} of {self.names} is left hanging"
            assert member.get(f"/v1/games/{game_id}?after={seq}&wait={int(self.lineup[1] == 'sleeper')}").ok
            # A game that stands still waits for a notice or a clock, and asking often does not hurry those.
            time.sleep(min(max(time.monotonic() - moved_at, 0.03), 0.3))

    def _answer(self, seat, game):
        member, role, game_id = self.members[seat], self.lineup[seat], game["id"]
        if role == "sleeper":
            return
        if game["seats"][seat]["stand_in"]:
            reply = member.send(game_id, {"type": "return"})
            assert reply.status == 200 or reply.refusal == (409, "game_over"), reply.text
        elif game["you"]["turn"] and self._untold(seat, game_id) <= 0:
            if self.chance.random() < 0.1:
                self.ledger.say(member, game_id, "hm")
            action = self.chance.choice(game["you"]["turn"]["actions"])
            reply = member.send(game_id, action)
            if reply.status == 409 and "sleeper" in self.lineup:
                assert reply.json["code"] in ("turn_over", "game_over"), reply.text
                return
            assert reply.ok
            self.ledger.acknowledge(game_id, seat, game["seq"], action)
            if self.chance.random() < 0.1:
                assert member.send(game_id, action).ok

    def _untold(self, seat, game_id):
        if self.lineup[seat] not in ("mail", "hook"):
            return 0
        return self.ledger.notices_due(game_id, seat) - self.inboxes.count(self.names[seat], game_id)

    def check(self):
        """Once the last game has ended."""
        for game_id in self.games:
            for seat, member in self.members.items():
                self.ledger.check_moves(game_id, seat, events := member.events(game_id))
                assert events[-1]["type"] == "game_won"
                eventually(lambda seat=seat, game_id=game_id: self._untold(seat, game_id) <= 0, PATIENCE_SECONDS)
                extra = -self._untold(seat, game_id) - self.ledger.restores[game_id]
                assert extra <= 0, f"seat {seat} of {game_id} got a notice that was not due"
            self.ledger.check_talk(self.members[0], game_id)


@contextmanager
def playing(parties):
    """Yields a check that raises what any party has met. Games under way at the end are played out."""
    last_round = threading.Event()
    with ThreadPoolExecutor(len(parties)) as pool:
        plays = [pool.submit(party.play_until, last_round) for party in parties]

        def check():
            for play in plays:
                if play.done():
                    play.result()

        try:
            yield check
            last_round.set()
            for play in plays:
                play.result()
        except BaseException:
            try:
                check()  # A party's failure is the likelier cause.
            finally:
                for party in parties:
                    party.club.closed = True
            raise
