"""What the serving process asks of the thinking process, and is told. Each is one line of JSON."""

from msgspec import Struct

from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.view import View

from ..review.decisions import Decision


class Choose(Struct, tag=True):
    """Answered with the choice's place among the legal actions."""

    level: str
    seen: View
    events: list[Facts]
    seed: int | None


class ReadLog(Struct, tag=True):
    """A page of the log that is reviewed in this `slot`, as each event's type and JSON. The first clears the slot.

    Answered with the number of events that the slot now has.
    """

    slot: int
    after: int
    events: list[tuple[str, str]]


class JudgeSome(Struct, tag=True):
    """The seat's next few decisions in the slot's log. Answered with `Judged`, or null if the slot is empty."""

    slot: int
    seat: int


class Judged(Struct):
    decisions: list[Decision]
    # With the last of them: the name of the weights that judged.
    edition: str | None


class Failed(Struct):
    """Never an error's own text, which could quote cards."""

    fault: str


Question = Choose | ReadLog | JudgeSome
