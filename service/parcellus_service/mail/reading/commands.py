"""What the reader is given, and what it makes of a reply. These are facts: the letters have the words."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypeGuard, get_args

from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.cards import Cards

Keyword = Literal["status", "help", "back", "again", "stop", "start", "cancel", "resign", "games", "stand", "bots"]
# Only from a member, in reply to a club's mail or to that of a season's game.
ClubKeyword = Literal["leave", "sit_out", "sit_in", "sit_out_next", "sit_in_next", "standings"]


def is_for_club(word: str) -> TypeGuard[ClubKeyword]:
    return word in get_args(ClubKeyword)


@dataclass(frozen=True, slots=True)
class TypedMove:
    """`then` is its standing order: the cards to play next, or `()` to pass from here on. `auto` is another."""

    action: Action
    then: Cards | None = None
    auto: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    word: Keyword | ClubKeyword


@dataclass(frozen=True, slots=True)
class Rename:
    name: str


@dataclass(frozen=True, slots=True)
class Away:
    span: timedelta


@dataclass(frozen=True, slots=True)
class Zone:
    name: str


@dataclass(frozen=True, slots=True)
class SetLanguage:
    """`typed` is a code or a name, as it was written. It may be that of no language."""

    typed: str


@dataclass(frozen=True, slots=True)
class Mute:
    name: str
    on: bool = True


@dataclass(frozen=True, slots=True)
class YesOrNo:
    """The answer to a question of ours."""

    yes: bool


Command = TypedMove | Word | Rename | Away | Zone | SetLanguage | Mute | YesOrNo

Doubt = Literal[
    "blank",  # Nothing was typed.
    "too_long",  # Its end was not read.
    "not_understood",  # It looks like an attempt at a move or a command.
    "not_stated",  # It names an answer, but in a question, a negation or a condition, or in passing.
    "two_answers",
    "two_requests",
    "may_request",  # It has words for the server, such as "unmute", among others.
    "taken_back",
    "several_cards",  # A rank, or colour and rank, that more than one card could be.
    "no_card_fits",  # A rank that no playable card has.
    "card_count",  # Not one card to play, or not three to give.
    "pass_does_not_take",  # "take it", when passing would not.
    "signature",  # It stands under a sign-off, or may be initials.
    "bad_order",
    "away_length",
    "may_stop",
    "may_resign",
]


Topic = Literal["move", "absence"]


@dataclass(frozen=True, slots=True)
class Unclear:
    """`words` is a short, printable, one-line excerpt of what was typed. `likely` is a legal move that stands out."""

    doubt: Doubt
    words: str = ""
    likely: TypedMove | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """A reply that is only talk, or only a courtesy, has neither a `command` nor anything `unclear`."""

    command: Command | None = None
    unclear: Unclear | None = None
    # Beside a move.
    away: Away | None = None
    # What may go to the other two if the command is carried out, and an excerpt of the talk that may not.
    talk: str = ""
    kept_back: str = ""
    # The part of `talk` that followed `say`, which goes to them whatever comes of the rest.
    said: str = ""
    # What a member's reply to their club speaks of, if it holds no command, or what talk at a table does.
    topic: Topic | None = None
    # The language of a newcomer's answer, if it is none of those in which we expected it.
    language: str | None = None
