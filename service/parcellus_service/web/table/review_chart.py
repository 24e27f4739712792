"""A review's chart. It has the plot of the race, with the chance of winning upwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from ...games.review.decisions import Decision
from ...games.review.reading import Review
from ...games.views.replay import Replay
from .replay_chart import across, upwards

# A longer game's line goes through a sample, so that its page stays light.
_MOST_POINTS = 100
_LEVELS = (0, 0.5, 1)
# The width of a mark's number, and how far its middle lies from the drop.
_BADGE, _CLEARANCE = 18, 15


class Mark(NamedTuple):
    """A mistake, as a drop from the better move's chance at `top`."""

    x: float
    top: float
    bottom: float
    badge: float


@dataclass(frozen=True, slots=True)
class ReviewChart:
    line: str
    # Those of the line's points, so that the words about it agree with the picture.
    chances: list[float]
    levels: dict[float, float]
    # By `seq`.
    marks: dict[int, Mark]


def review_chart(review: Review, replay: Replay, marked: Sequence[Decision]) -> ReviewChart:
    def x(seq: int) -> float:
        return across(replay.step_at(seq), replay.last)

    marks: dict[int, Mark] = {}
    for it in marked:
        drop = x(it.seq), upwards(it.options[0].win_chance), upwards(it.win_chance)
        marks[it.seq] = Mark(*drop, _badge_height(*drop, list(marks.values())))
    points: list[tuple[float, float]] = []
    for it in _plotted(review.decisions, marked):
        if it.seq in marks:
            points.append((x(it.seq), it.options[0].win_chance))
        points.append((x(it.seq), it.win_chance))
    if review.won is not None:
        points.append((x(replay.table.game.seq), float(review.won)))
    return ReviewChart(
        # Closing it on the spot makes a dot of a line that has only one point.
        line="M" + "L".join(f"{at} {upwards(chance)}" for at, chance in points) + "h0",
        chances=[chance for _at, chance in points],
        levels={level: upwards(level) for level in _LEVELS},
        marks=marks,
    )


def _badge_height(x: float, top: float, bottom: float, others: list[Mark]) -> float:
    """Above the drop or below it, since a number on it would hide a small one."""
    gaps = [_CLEARANCE + _BADGE * row for row in range(3)]
    inside = [y for gap in gaps for y in (top - gap, bottom + gap) if upwards(1) <= y <= upwards(0)]
    free = [y for y in inside if all(dist((x, y), (it.x, it.badge)) >= _BADGE for it in others)]
    return round([*free, *inside, (top + bottom) / 2][0], 1)


def _plotted(decisions: list[Decision], marked: Sequence[Decision]) -> list[Decision]:
    """With every decision that the page speaks of."""
    if not decisions:
        return []
    by_chance = sorted(decisions, key=lambda it: it.win_chance)
    sample = [*decisions[:: -(-len(decisions) // _MOST_POINTS)], decisions[-1], by_chance[0], by_chance[-1]]
    kept = {it.seq for it in (*sample, *marked)}
    return [it for it in decisions if it.seq in kept]
