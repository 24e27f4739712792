"""Counting results in memory. A game's end, `verify` and `rebuild` all count in this one way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .scale import HOUSE, START, Skill, rated

Pair = tuple[str, str]


class Total(NamedTuple):
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0


class Record(NamedTuple):
    """Of the rated games that two have played together."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return sum(self)


class Step(NamedTuple):
    """What a game did to one seat's rating."""

    number: int
    mu_before: float
    mu: float
    sigma: float


def pairs_of(lines: Sequence[str]) -> list[Pair]:
    """A house bot has no record of its own, since it never asks for one."""
    return sorted({(line, other) for line in lines for other in lines if line != other and line not in HOUSE})


@dataclass
class Tally:
    totals: dict[str, Total] = field(default_factory=dict)
    records: dict[Pair, Record] = field(default_factory=dict)

    def count(self, lines: Sequence[str], places: Sequence[int]) -> list[Step]:
        """By seat. A house bot with two seats has played one game, and came where the better of them did."""
        before = [self.totals.get(line, Total(*START)) for line in lines]
        skills = [HOUSE.get(line) or Skill(it.mu, it.sigma) for line, it in zip(lines, before, strict=True)]
        after = rated(lines, skills, places)
        best = {line: min(place for it, place in zip(lines, places, strict=True) if it == line) for line in lines}
        for line, was, skill in zip(lines, before, after, strict=True):
            won = best[line] == 1 and places.count(1) == 1
            self.totals[line] = Total(*skill, was.games + 1, was.wins + won)
        for line, other in pairs_of(lines):
            (ahead, level, behind), lead = self.records.get((line, other), Record()), best[other] - best[line]
            self.records[line, other] = Record(ahead + (lead > 0), level + (lead == 0), behind + (lead < 0))
        return [Step(was.games + 1, old.mu, *new) for was, old, new in zip(before, skills, after, strict=True)]
