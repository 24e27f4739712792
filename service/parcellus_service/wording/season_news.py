"""What mail and push both say of a season."""

from collections.abc import Sequence

from babel.numbers import format_decimal

from .formats import all_of
from .language import _, ngettext, spoken
from .seats import player_name

_MOST_NAMED = 3


def points_text(points: float) -> str:
    """Level players share theirs, so there are halves."""
    return format_decimal(points, locale=spoken().locale)


def season_points(points: float) -> str:
    return _("Your season points from this game: {points}.", points=points_text(points))


def who_won_season(names: Sequence[str], reader_too: bool) -> str:
    """`names` are all who have first place."""
    if not names:
        return _("No game counted, so the season has no winner.")
    if len(names) == 1:
        return _("You won the season.") if reader_too else _("{name} won the season.", name=player_name(names[0]))
    if len(names) > _MOST_NAMED:
        return ngettext("{n} player shares first place.", "{n} players share first place.", len(names))
    return _("{names} share first place.", names=all_of(map(player_name, names)))


def own_place(place: int, players: int, points: float) -> str:
    return _(
        "Your place: {place} of {players}. Your points: {points}.",
        place=place,
        players=players,
        points=points_text(points),
    )


def which_round(club: str, season: str, number: int) -> str:
    return _("“{club}”: “{season}”, round {round}", club=club, season=season, round=number)


def season_is_over() -> str:
    """Of a game that goes on. One that was paused at the end has counted as it stood."""
    return _("The season has ended, so the rest of this game does not count for it.")
