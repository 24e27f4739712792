"""The race of a replay, as places in a plot of 300 by 140, with steps across and points upwards."""

from dataclasses import dataclass
from itertools import pairwise

from parcellus_engine.rules.state import SEATS

from ...games.views.replay import Race, Standing

_WIDTH, _HEIGHT = 300, 140
_MOST_DEAL_LINES = 12
_ROOM_FOR_A_NUMBER = 16


@dataclass(frozen=True, slots=True)
class Chart:
    lines: list[str]
    levels: dict[int, float]
    deals: list[float]
    now: float
    dots: list[float]

    @property
    def deal_numbers(self) -> dict[int, float]:
        """The middle of each deal that has room for its number. Without lines between them, none has one."""
        spans = enumerate(pairwise([0, *self.deals, _WIDTH] if self.deals else []), 1)
        return {
            number: round((start + end) / 2, 1) for number, (start, end) in spans if end - start >= _ROOM_FOR_A_NUMBER
        }


def across(step: int, last: int) -> float:
    return round(_WIDTH * (step - 1) / max(1, last - 1), 1)


def upwards(share: float) -> float:
    return round(_HEIGHT * (1 - share), 1)


def chart_of(race: Race, now: Standing, last: int, target: int) -> Chart:
    top = max(target, *race.standings[-1].scores)
    # With the present among them, its dots lie on the lines even where those are only a sample.
    standings = sorted({*race.standings, now})

    def x(step: int) -> float:
        return across(step, last)

    def y(score: int) -> float:
        return upwards(score / top)

    def line(seat: int) -> str:
        if race.in_full:
            rises = (new for old, new in pairwise(standings) if old.scores[seat] < new.scores[seat])
            path = (f"H{x(it.step)}V{y(it.scores[seat])}" for it in rises)
        else:
            path = (f"L{x(it.step)} {y(it.scores[seat])}" for it in standings)
        return f"M0 {_HEIGHT}{''.join(path)}H{_WIDTH}"

    return Chart(
        lines=[line(seat) for seat in SEATS],
        levels={score: y(score) for score in (0, target // 2, target)},
        deals=[x(step) for step in race.deals] if len(race.deals) <= _MOST_DEAL_LINES else [],
        now=x(now.step),
        dots=[y(score) for score in now.scores],
    )
