"""Months at a club, with the test's own account of the time that each player really had."""

import json
import random
from collections import Counter
from datetime import timedelta

from sqlalchemy import select

from parcellus_service.games.clocks.timekeeper import Timekeeper
from tests.service.games.clocks.post import DAY, go_away
from tests.support.club import seeded_decks
from tests.support.tables import events, notices, seats

STEP = timedelta(hours=12)
# The chance of looking at one's games in a step.
HABITS = {"quick": 0.9, "steady": 0.6, "slow": 0.2, "traveller": 0.5, "drifter": 0.6, "quitter": 0.5}
GAMES = 8


class Season:
    def __init__(self, club, post, seed):
        self.club, self.post, self.smtp, self.chance = club, post, post.smtp, random.Random(seed)
        self.members = {name: club.join(name, "human", f"{name}@example.org") for name in HABITS}
        self.seated, self.allowed = {}, {}
        # By game and seat: the newest turn that was seen open, and when its mail arrived.
        self.turns, self.told = {}, {}
        # Spans in which the service was down, and in which each player was away.
        self.down, self.away = [], {name: [] for name in HABITS}
        self.absent_until = dict.fromkeys(HABITS, club.clock.now)
        self.smtp_back = None
        self.sent, self.judged, self.happened = set(), set(), Counter()

    def run(self):
        for step in range(2000):
            if step % 20 == 0 and len(self.seated) < GAMES:
                self._start_game()
            self._mishaps()
            for name in HABITS:
                self._live(name)
            self._look()
            unfinished = [row for row in self._rows(select(seats.c.status)) if row.status in ("waiting", "playing")]
            if len(self.seated) == GAMES and not unfinished:
                return step * STEP
            self.club.wait(self._look, seconds=STEP.total_seconds())
        raise AssertionError("a game was left hanging")

    def _start_game(self):
        names = self.chance.sample(list(HABITS), 3)
        seconds = self.chance.choice([DAY, 2 * DAY, 3 * DAY])
        setup = {"first_dealer": 0, "decks": seeded_decks(self.chance.random())}
        game_id = self.members[names[0]].start(*names[1:], turn_seconds=seconds, setup=setup, rules={"target": 15})
        self.seated[game_id], self.allowed[game_id] = names, timedelta(seconds=seconds)

    def _mishaps(self):
        clock, luck = self.club.clock, self.chance.random()
        if self.smtp_back and clock.now >= self.smtp_back:
            self.smtp.start()
            self.smtp_back = None
        if luck < 0.05:
            began = clock.now
            clock.advance(days=self.chance.uniform(1, 5))
            self.down.append((began, clock.now))
            self.club.timekeeper = Timekeeper(self.club.store)
            self.club.timekeeper.tick()
            self.happened["outage"] += 1
        elif luck < 0.1 and not self.smtp_back:
            self.smtp.stop()
            self.smtp_back = clock.now + timedelta(days=self.chance.uniform(1, 3))
            self.happened["smtp down"] += 1

    def _live(self, name):
        member, now, luck = self.members[name], self.club.clock.now, self.chance.random()
        if now < self.absent_until[name]:
            return
        if name in ("traveller", "drifter") and luck < 0.12:
            span = timedelta(days=self.chance.uniform(4, 14))
            self.absent_until[name] = now + span + timedelta(days=self.chance.uniform(0, 3))
            if name == "traveller":
                go_away(member, seconds=span.total_seconds())
                self.away[name].append((now, now + span))
                self.happened["away"] += 1
        elif self.chance.random() < HABITS[name]:
            games = {game["id"]: game for game in member.get("/v1/games?limit=100").ok["games"]}
            for game in (games[game_id] for game_id in self.seated if game_id in games):
                if game["status"] in ("waiting", "playing") and (action := self._choose(name, game)):
                    assert member.send(game["id"], action).ok
                    self.happened[action["type"]] += 1

    def _choose(self, name, game):
        seat, turn = game["you"]["seat"], game["you"]["turn"]
        if game["seats"][seat]["stand_in"]:
            return None if game["seats"][seat]["resigned"] else {"type": "return"}
        if name == "quitter" and game["status"] == "playing" and self.chance.random() < 0.1:
            return {"type": "resign"}
        # They move only once the mail has asked them to.
        if turn and (game["id"], seat, self.turns.get((game["id"], seat))) in self.told:
            return self.chance.choice([action for action in turn["actions"] if action["type"] != "decline"])
        return None

    def _look(self):
        """After anything has happened: judge the new timeouts, then let the mail out and judge that."""
        for miss in self._rows(select(events.c["game_id", "seq", "at", "data"]).where(events.c.type == "timed_out")):
            if (miss.game_id, miss.seq) not in self.judged:
                self.judged.add((miss.game_id, miss.seq))
                self._judge_timeout(miss.game_id, json.loads(miss.data)["seat"], miss.at)
        open_turns = select(seats.c["game_id", "seat", "turn"]).where(seats.c.turn.is_not(None))
        self.turns = {(game_id, seat): turn for game_id, seat, turn in self._rows(open_turns)}
        self.post.courier.send_due()
        while self.smtp.mails:
            self._judge_mail(self.smtp.mails.pop(0))

    def _judge_timeout(self, game_id, seat, at):
        told = self.told.get((game_id, seat, self.turns[game_id, seat]), at)
        had, since = timedelta(), told
        for began, ended in [*sorted(self.down + self.away[self.seated[game_id][seat]]), (at, at)]:
            had += max(min(began, at) - since, timedelta())
            since = max(since, ended)
        assert had > self.allowed[game_id] - timedelta(seconds=2), f"timed out unfairly, after {had}"
        self.happened["timeout"] += 1

    def _judge_mail(self, mail):
        notice_id = mail.id.strip("<>").partition("@")[0].rpartition(".")[2]
        (notice,) = self._rows(select(notices).where(notices.c.id == notice_id))
        turn = (notice.game_id, notice.seat, notice.turn)
        # A seat may miss, or be handed over, more than once.
        what = (notice.kind, *turn, notice.created_at if notice.kind in ("missed", "stand_in") else None)
        assert what not in self.sent, "sent twice"
        assert notice.turn is None or self.turns.get(turn[:2]) == notice.turn, "sent for a finished turn"
        self.sent.add(what)
        self.happened[f"{notice.kind} mail"] += 1
        if notice.kind in ("turn", "invitation"):
            self.told[turn] = self.club.clock.now

    def _rows(self, query):
        with self.club.store.read() as tx:
            return tx.execute(query).all()
