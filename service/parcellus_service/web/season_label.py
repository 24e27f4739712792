"""What a game's pages may say of the season that it is in."""

from dataclasses import dataclass

from ..clubs.club import is_member
from ..refusals.seasons import NoSuchSeason
from ..seasons.season import get_season
from ..storage.store import Transaction


@dataclass(frozen=True, slots=True)
class SeasonLabel:
    # None if the season is not there for this player, who may have left its club.
    name: str | None
    # Whether a game that is still open will count for it.
    running: bool


def season_label(tx: Transaction, season_id: str, player_id: str | None) -> SeasonLabel:
    try:
        season = get_season(tx, season_id)
    except NoSuchSeason:
        return SeasonLabel(None, running=False)
    member = player_id is not None and is_member(tx, season.club_id, player_id)
    return SeasonLabel(season.name if member else None, running=season.finished_at is None)
