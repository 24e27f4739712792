"""What came of a reply, as facts. They are stored until the answer is sent, so fields are only ever added."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

import msgspec

from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play
from parcellus_engine.rules.cards import Cards

from ...notices.kinds import NoticeKind
from ..reading.commands import Doubt, TypedMove

What = Literal[
    "moved",
    "joined",
    "declined",
    "resigned",
    "stood_up",
    "in_already",
    "out_already",
    "may_fill",
    "filled",
    "table_changed",
    "moved_already",
    "unclear",
    "refused",
    "no_move",  # Talk, a courtesy, or no to a question.
    "status",
    "help",
    "games",
    "renamed",
    "zone_set",
    "language_set",
    "muted",
    "unmuted",
    "away",
    "seat_back",
    "clocks_back",
    "never_gone",
    "order_cancelled",
    "no_order",
    "rematch_asked",
    "rematch_begun",
    "rematch_over",
    "stopped",
    "may_start",
    "started",
    "mail_is_on",
    "seat_lost",
]
Cap = Literal["to_these_words", "of_turn", "today", "talk_today"]


class StoredMove(msgspec.Struct, frozen=True):
    type: str
    cards: Cards = ()
    then: Cards | None = None
    auto: bool = False

    @classmethod
    def of(cls, move: TypedMove) -> Self:
        action = move.action
        cards = action.cards if isinstance(action, Give) else (action.card,) if isinstance(action, Play) else ()
        return cls(action.type, cards, move.then, move.auto)

    @property
    def typed(self) -> TypedMove:
        plain: dict[str, Action] = {"accept": Accept(), "decline": Decline(), "pass": Pass()}
        action = plain.get(self.type) or (Give(self.cards) if self.type == "give" else Play(*self.cards))
        return TypedMove(action, self.then, self.auto)


class Question(msgspec.Struct, frozen=True):
    """What an answer asks. It is kept with that mail's token, so that only a reply to that very mail answers it."""

    about: Literal["move", "stop", "start", "resign", "name", "stand", "fill"]
    move: StoredMove | None = None
    # For `fill`: the seats, and the `seq` at which it was asked.
    seats: tuple[int, ...] = ()
    seq: int = 0


class Outcome(msgspec.Struct, frozen=True):
    what: What
    move: StoredMove | None = None
    # Of a player or a time zone, or a language's code. With `joined`, only for a newcomer.
    name: str = ""
    doubt: Doubt | None = None
    # What was unclear, as it was typed.
    words: str = ""
    # The turn of the mail that was replied to is over.
    late: bool = False
    # A refusal cannot be stored as it is, so it is worded when the reply is read. A late second try has one too.
    refusal: str = ""
    away_until: datetime | None = None
    question: Question | None = None

    @property
    def did_nothing(self) -> bool:
        return self.what in ("moved_already", "in_already", "out_already", "unclear", "refused", "no_move", "seat_lost")


class TalkOutcome(msgspec.Struct, frozen=True):
    passed_on: str = ""
    kept_back: str = ""
    # Why talk that could have gone did not.
    refusal: str = ""
    # It speaks of being away, but no absence was set.
    of_absence: bool = False

    def __bool__(self) -> bool:
        return bool(self.passed_on or self.kept_back)


@dataclass(frozen=True)
class Answer(NoticeKind):
    name = "response"
    urgent = goes_first = True
    outcome: Outcome
    talk: TalkOutcome | None = None
    in_reply_to: str | None = None
    # This answer uses up a cap.
    last: Cap | None = None

    @property
    def is_farewell(self) -> bool:
        return self.outcome.what == "stopped"


class StartQuestion(Answer):
    """The one answer that an address can get while its mail is off."""

    name = "start_question"
    reopens_mailbox = True


class WordedAnswer(msgspec.Struct, frozen=True):
    title: str
    says: list[str]
    shows_game: bool = False
    shows_rules: bool = False
    farewell: bool = False
    seatless: bool = False


@dataclass(frozen=True)
class FirstReleaseAnswer(NoticeKind):
    """The first release stored an answer in English. None is queued any more, but one that waits is still sent."""

    name = "answer"
    urgent = True
    answer: WordedAnswer
    in_reply_to: str | None = None

    @property
    def is_farewell(self) -> bool:
        return self.answer.farewell
