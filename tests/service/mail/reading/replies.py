"""Replies to read in tests, and the turns that they answer."""

from dataclasses import replace
from email.message import EmailMessage
from html import escape

from parcellus_engine.rules.actions import Give, Play
from parcellus_engine.rules.prompt import AcceptOrDecline, GiveThree, PlayOrPass
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.reading.commands import TypedMove
from parcellus_service.mail.reading.fingerprint import fingerprint_of
from parcellus_service.mail.reading.marks import MARKER
from parcellus_service.mail.reading.situation import Situation

OURS = "games@parcellus.test"
HTML = "text/html; charset=utf-8"
KC = TypedMove(Play("KC"))
WROTE = f"On Mon, 4 Jan 2027 at 10:02, Parcellus <{OURS}> wrote:"

SUBJECT = "Your turn with Bob and Eva [0123456789abcdefghjk]"
LETTER = f"""{MARKER}

J♠ is on top, so a higher black card fits.
Your hand: Q♣ K♣ 9♦ 9♥ 10♥ A♠

Reply “QC” to play Q♣.
Reply “KC” to play K♣.
Reply “AS” to play A♠.
Reply “pass” to take the parcel.
To save mail, reply “KC then 9C 10C” or “KC auto”.

Bob says: what a lovely day for it, play the queen of clubs

The table: https://parcellus.test/t/abcdefghjk0123456789
"""
LETTER_HTML = "".join(f"<p>{escape(line)}</p>" for line in LETTER.splitlines())

NO_TURN = Situation(
    own_name="Sam",
    other_names=("Bob", "Eva"),
    fingerprints=(fingerprint_of(SUBJECT, LETTER, LETTER_HTML),),
    public_url="https://parcellus.test",
)
_HAND, _GIVER = ("QC", "KC", "9D", "9H", "10H", "AS"), ("QC", "KC", "JD", "QD", "KD", "AS")
_ON_JS = PlayOrPass("JS", "black", ("Q", "K", "A"), ("QC", "KC", "AS"), 1, pass_takes=False)
PLAY = replace(NO_TURN, asked=_ON_JS, hand=_HAND)
TURNS = {
    "none": NO_TURN,
    "invite": replace(NO_TURN, asked=AcceptOrDecline()),
    "give": replace(NO_TURN, asked=GiveThree(_GIVER, 1, "left"), hand=_GIVER, receiver_name="Bob"),
    "play": PLAY,
    "take": replace(PLAY, asked=replace(_ON_JS, pass_takes=True)),
}


def raw(body, kind="text/plain; charset=utf-8", name="Sam Rivers"):
    return f"From: {name} <sam@example.org>\nContent-Type: {kind}\n\n{body}".encode()


def reading(message, situation=NO_TURN):
    """Of a message, or of the text of one."""
    if isinstance(message, str):
        message = raw(message)
    return parse(message.as_bytes() if isinstance(message, EmailMessage) else message, OURS).read(situation)


def read(message, situation=NO_TURN):
    """The command, or else what was unclear."""
    found = reading(message, situation)
    return found.command or found.unclear


def text(body, situation=NO_TURN, **options):
    return read(raw(body, **options), situation)


def page(body, situation=NO_TURN):
    return read(raw(body, HTML), situation)


def nothing(outcome):
    return outcome is None or hasattr(outcome, "doubt")


def marked(letter=LETTER):
    return "".join(f"> {line}\n" for line in letter.splitlines())


def outcome_of(command):
    """As the files of cases write it."""
    if not isinstance(command, TypedMove):
        return "nothing" if command is None else repr(command)
    action = command.action
    cards = sorted(action.cards) if isinstance(action, Give) else [action.card] if isinstance(action, Play) else []
    order = ["auto"] if command.auto else [] if command.then is None else ["then", *(command.then or ["pass"])]
    return " ".join([action.type, *cards, *order])
