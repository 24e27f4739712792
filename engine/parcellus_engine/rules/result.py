"""How a finished game came out."""

from dataclasses import dataclass

from .state import SEATS, Game


@dataclass(frozen=True, slots=True)
class Placing:
    """`place` is 1 more than the number of seats ahead, so level seats share one."""

    place: int
    score: int


def placings(game: Game) -> tuple[Placing, ...] | None:
    """By seat. A seat that ended with the stand-in comes last, whatever it scored. None unless the game was won."""
    if game.status != "finished":
        return None
    merits = [-1 if game.seats[seat].stand_in else game.scores[seat] for seat in SEATS]
    return tuple(Placing(1 + sum(other > merits[seat] for other in merits), game.scores[seat]) for seat in SEATS)
