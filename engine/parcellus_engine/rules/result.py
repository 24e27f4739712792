"""How a finished game came out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from .state import SEATS, Game

Merit = TypeVar("Merit", int, tuple[bool, int])


@dataclass(frozen=True, slots=True)
class Placing:
    """`place` is 1 more than the number of seats ahead, so level seats share one."""

    place: int
    score: int


def placings(game: Game) -> tuple[Placing, ...] | None:
    """By seat. None unless the game was won."""
    return placings_now(game) if game.status == "finished" else None


def rated_placings(game: Game) -> tuple[Placing, ...] | None:
    """None unless the game counts for ratings. One that is abandoned after the deal does, or a loss could be dodged."""
    return placings_now(game) if game.rated and game.over and game.deal else None


def placings_now(game: Game) -> tuple[Placing, ...]:
    """As the game stands. A seat that is with the stand-in comes last, whatever it scored."""
    merits = [-1 if game.seats[seat].stand_in else game.scores[seat] for seat in SEATS]
    return tuple(map(Placing, places_by(merits), game.scores))


def places_by(merits: Sequence[Merit]) -> tuple[int, ...]:
    """By seat, with the highest merit first."""
    return tuple(1 + sum(other > own for other in merits) for own in merits)
