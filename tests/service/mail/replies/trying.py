"""Replies tried on the real app, in the positions that cases/README.md describes. As a program, it scores a file."""

import atexit
import re
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from parcellus_engine.rules.cards import DECK
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.replies.handler import Receipt, receive
from parcellus_service.settings import load_settings
from tests.service.mail.replies.phrases import phrases_in
from tests.service.mail.speakers import speak
from tests.support.club import Clock, Club
from tests.support.live import MAIL_AT_ONCE
from tests.support.mailbox import read_maildir, reply_to
from tests.support.reuse import quick_app

SAM = "sam@example.com"
# Sam is dealt the first six, gives the first three, and gets Eva's first three.
_GIVING = ["KC", "QC", "AS", "JD", "QD", "KD", "9C", "10C", "JC", "AC", "10D", "AD", "9H", "10H", "9D"]
_PLAYING = [*_GIVING[3:6], *_GIVING[:3], *_GIVING[6:]]
_VERBS = {"accepted": "accept", "declined": "decline", "passed": "pass", "card_played": "play", "cards_given": "give"}


class Position:
    def __init__(self, club, turn, language):
        self.club = club
        bob, eva = club.join("Bob", "human", "bob@example.com" if turn == "invite" else None), club.join("Eva", "human")
        if turn == "invite":
            speak(bob, language)
            self.watcher, self.seat, self.game = bob, 1, bob.start(SAM, "Eva")
        else:
            self.watcher, self.seat = club.join("Sam", "human", SAM), 0
            speak(self.watcher, language)
            self.game = _dealt([self.watcher, bob, eva], turn)
        mail_courier(club.store).send_due()
        self.mail = read_maildir(club.store.settings.maildir, SAM)[-1]
        self.bob = bob

    def send(self, *messages):
        """What came of them, as the files of cases write it, and what Bob was told."""
        seen, account = len(self.watcher.events(self.game)), self._account()
        for message in messages:
            assert receive(self.club.store, message) == Receipt.HANDLED
        talk = " ".join(said["text"] for said in self.bob.get(f"/v1/games/{self.game}/messages").ok["messages"])
        for event in self.watcher.events(self.game)[seen:]:
            if event["type"] in _VERBS:
                cards = [event["card"]] if "card" in event else sorted(event.get("cards", ()))
                return " ".join([_VERBS[event["type"]], *cards]), talk
        unchanged = len(self.watcher.events(self.game)) == seen and self._account() == account
        return "nothing" if unchanged else "something else", talk

    def type(self, typed):
        return self.send(reply_to(self.mail, typed, sender=f"Sam Rivers <{SAM}>"))

    def filled(self, layout):
        """The messages of a file in cases/layouts/."""
        mail = self.mail
        layout = re.sub(r"(?m)^([> ]+)\{quoted_text\}", lambda at: re.sub("(?m)^", at[1], mail.text.rstrip()), layout)
        values = {"to": mail.message["Reply-To"], "subject": mail.subject, "message_id": mail.id}
        values |= {"quoted_text": mail.text, "quoted_html": mail.html}
        layout = re.sub(rf"\{{({'|'.join(values)})\}}", lambda found: str(values[found[1]]), layout)
        return [message.encode() for message in layout.split("=== next message ===\n")]

    def _account(self):
        me = self.watcher.get("/v1/me").ok
        return me, self.watcher.game(self.game)["seats"]


def _dealt(trio, turn):
    hands = _GIVING if turn == "give" else _PLAYING
    rest = [card for card in DECK if card not in (*hands, "JS")]
    deck = [*hands, *rest[:3], "JS", *rest[3:]]
    game = trio[0].start("Bob", "Eva", setup={"first_dealer": 0 if turn == "take" else 2, "decks": [deck]})
    for member in trio[1:]:
        assert member.act(game, "accept").ok
    if turn != "give":
        for seat, member in enumerate(trio):
            assert member.act(game, "give", cards=deck[6 * seat : 6 * seat + 3]).ok
    for member in trio[1:] if turn == "take" else ():
        if member.turn(game):
            assert member.act(game, "pass").ok
    return game


@contextmanager
def position(turn, language="en"):
    """Each is set up once, and its database and clock are put back after each use."""
    at, saved, now = _set_up(turn, language)
    try:
        yield at
    finally:
        with closing(at.club.store.engine.raw_connection()) as connection:
            saved.backup(connection.driver_connection)
        at.club.clock.now = now


@cache
def _set_up(turn, language):
    folder, clock, saved = mkdtemp(), Clock(), sqlite3.connect(":memory:")
    atexit.register(shutil.rmtree, folder)
    atexit.register(saved.close)
    club = Club(*quick_app(load_settings({"PARCELLUS_DATA_DIR": f"{folder}/data", **MAIL_AT_ONCE}), clock), clock)
    atexit.register(club.store.engine.dispose)
    at = Position(club, turn, language)
    with closing(club.store.engine.raw_connection()) as connection:
        connection.driver_connection.backup(saved)
    return at, saved, clock.now


def score(path, language="en"):
    """An order is not compared: only the move that it comes with."""
    faults = {"wrong move": [], "leak": [], "not played": [], "talk not passed on": []}
    phrases = phrases_in(path)
    for phrase in phrases:
        with position(phrase.turn, language) as at:
            outcome, talk = at.type(phrase.typed)
        right = outcome in (re.split(" then| auto", allowed)[0] for allowed in phrase.outcomes)
        found = (
            not right and outcome != "nothing",
            phrase.leaks(talk),
            phrase.clear and outcome == "nothing" and phrase.outcomes != ("nothing",),
            phrase.wants_talk and phrase.talk not in talk,
        )
        for kind, is_so in zip(faults, found, strict=True):
            faults[kind] += [f"{phrase.turn} {phrase.typed!r}: {outcome}, talk {talk!r}"] * is_so
    print(*(f"{kind}: {case}" for kind, cases in faults.items() for case in cases), sep="\n")
    clear = sum(phrase.clear and phrase.outcomes != ("nothing",) for phrase in phrases)
    wanted = sum(phrase.wants_talk for phrase in phrases)
    print(f"{len(phrases)} replies: {len(faults['wrong move'])} wrong moves, {len(faults['leak'])} leaks")
    for what, total, kind in (
        ("clear ones played", clear, "not played"),
        ("talk passed on", wanted, "talk not passed on"),
    ):
        done = total - len(faults[kind])
        print(f"{what}: {done} of {total} ({done / max(total, 1):.0%})")


if __name__ == "__main__":
    score(Path(sys.argv[1]), *sys.argv[2:])
