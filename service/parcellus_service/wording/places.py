"""Places in a game that counts for ratings or for a season, where a stand-in's top score is no win."""

from collections.abc import Sequence

from .language import _


def who_came_first(first: Sequence[int], name: str, reader: int | None) -> str:
    """As a headline. `first` has the seats in first place, and `name` is the first of those."""
    if len(first) > 1:
        return _("First place is shared")
    return _("You came first") if first[0] == reader else _("{name} came first", name=name)


def own_place(places: Sequence[int], seat: int) -> str:
    place = places[seat]
    if places.count(place) > 1:
        return _("You share first place.") if place == 1 else _("You share second place.")
    return {1: _("You came first."), 2: _("You came second."), 3: _("You came third.")}[place]


def season_points(written: str | None) -> str:
    if written is None:
        return _("The season ended before this game did, so the game does not count in its standings.")
    return _("Your points for the season from this game: {points}.", points=written)


def stand_in_comes_last() -> str:
    return _("In a season's game, whoever resigned, or was with the stand-in at the end, comes last.")
