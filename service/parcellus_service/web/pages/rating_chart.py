"""A player's ratings, as places in a plot of 300 by 140, with games across and the rating upwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from ...ratings.history import Point
from ..table.replay_chart import across, upwards

_MOST_BANDS = 4
_MOST_DOTS = 20


@dataclass(frozen=True, slots=True)
class RatingChart:
    line: str
    levels: dict[int, float]
    # By the number of games played.
    ticks: dict[int, float]
    dots: list[tuple[float, float]]


def rating_chart(points: Sequence[Point]) -> RatingChart | None:
    """The line starts before the first game, so that one game draws a line too."""
    if not points:
        return None
    ratings, games = {0: points[0].before, **{it.number: it.rating for it in points}}, points[-1].number
    levels = _levels(min(ratings.values()), max(ratings.values()))

    def x(number: int) -> float:
        return across(number + 1, games + 1)

    def y(rating: int) -> float:
        return upwards((rating - levels[0]) / (levels[-1] - levels[0]))

    places = [(x(number), y(rating)) for number, rating in ratings.items()]
    return RatingChart(
        line="M" + "L".join(f"{left} {top}" for left, top in places),
        levels={rating: y(rating) for rating in levels},
        ticks={number: x(number) for number in (0, games // 2, games)},
        dots=places[1:] if games <= _MOST_DOTS else places[-1:],
    )


def _levels(low: int, high: int) -> range:
    """Round ratings, from one below `low` to one above `high`."""
    steps = (digit * 10**zeros for zeros in count(1) for digit in (2, 5, 10))
    around = (range((low - 1) // step * step, high + step + 1, step) for step in steps)
    return next(levels for levels in around if len(levels) <= _MOST_BANDS + 1)
