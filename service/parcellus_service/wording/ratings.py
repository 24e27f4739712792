"""Ratings, in words."""

from collections.abc import Sequence
from typing import Protocol

from .language import _


class Change(Protocol):
    @property
    def before(self) -> int: ...

    @property
    def after(self) -> int: ...

    @property
    def provisional(self) -> bool: ...


class Finisher(Protocol):
    @property
    def score(self) -> int: ...

    @property
    def stand_in(self) -> bool: ...


def own_placing(seats: Sequence[Finisher], reader: int) -> str:
    """As a headline, for a game that was played to its end. A seat that is with the stand-in comes last."""
    merits = [-1 if seat.stand_in else seat.score for seat in seats]
    ahead = sum(merit > merits[reader] for merit in merits)
    if merits.count(merits[reader]) > 1:
        return _("You share second place") if ahead else _("You share first place")
    return (_("You came first"), _("You came second"), _("You came third"))[ahead]


def rating_moved(change: Change) -> str:
    """To the player whose rating it is."""
    before, after = change.before, change.after
    if after > before:
        moved = _("This game took your rating up from {before} to {after}.", before=before, after=after)
    elif after < before:
        moved = _("This game took your rating down from {before} to {after}.", before=before, after=after)
    else:
        moved = _("This game left your rating at {rating}.", rating=after)
    return f"{moved} " + _("It is provisional until you have played more rated games.") if change.provisional else moved


def rated_notice() -> str:
    return _(
        "This game is rated: your place in it changes your public rating. "
        "Whoever resigns, or is with the stand-in at the end, comes last."
    )
