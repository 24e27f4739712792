"""The thinking process itself. The serving process never imports this, and so never loads the master's weights."""

import os
import signal
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

import msgspec

from parcellus_engine import review
from parcellus_engine.bots import house
from parcellus_engine.rules.actions import Give
from parcellus_engine.rules.events import Event
from parcellus_engine.rules.view import legal_actions

from ...notices.failures import whereabouts
from ..review.decisions import decision_of
from ..store.event_format import decode, version_of
from .questions import Choose, Failed, Judged, JudgeSome, Question, ReadLog

# A piece of a review ends with a gift, or after this many plays, which take about as long.
PLAYS_IN_A_PIECE = 8


@dataclass(slots=True)
class _Walk:
    log: list[Event] = field(default_factory=list)
    moments: Iterator[review.Moment] | None = None


class Mind:
    """It keeps its place in a review from one question to the next, so that a log is walked only once."""

    def __init__(self) -> None:
        self._walks: dict[int, _Walk] = {}

    def answer(self, line: bytes) -> bytes:
        """A question that fails must not take the reviews of others with it."""
        try:
            return msgspec.json.encode(self._answer(msgspec.json.decode(line, type=Question)))
        except Exception as error:
            return msgspec.json.encode(Failed(whereabouts(error)))

    def _answer(self, question: Question) -> int | Judged | None:
        match question:
            case Choose(level, seen, events, seed):
                return legal_actions(seen).index(house.choose(level, seen, events, Random(seed)))
            case ReadLog(slot, after, page):
                if after == 0:
                    self._walks[slot] = _Walk()
                if (walk := self._walks.get(slot)) is None:
                    return 0
                walk.log += (decode(kind, version_of(kind), data) for kind, data in page)
                return len(walk.log)
            case JudgeSome(slot, seat):
                return self._judge_some(slot, seat) if slot in self._walks else None

    def _judge_some(self, slot: int, seat: int) -> Judged:
        walk, decisions = self._walks[slot], []
        walk.moments = walk.moments or review.moments(walk.log, seat)
        for moment in walk.moments:
            decisions.append(decision_of(moment, review.judge(moment)))
            if isinstance(moment.chosen, Give) or len(decisions) == PLAYS_IN_A_PIECE:
                return Judged(decisions, None)
        del self._walks[slot]
        return Judged(decisions, review.edition())


def _answer_questions() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    mind = Mind()
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(mind.answer(line) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_questions()
