"""What a game's pages may say of the season that it is in."""

from dataclasses import dataclass

from ..clubs.club import get_club, is_member
from ..refusals.seasons import NoSuchSeason
from ..seasons.season import get_season
from ..storage.store import Transaction


@dataclass(frozen=True, slots=True)
class SeasonLabel:
    # None if the season is not there for this player, who may have left its club.
    name: str | None
    # Whether a game that is still open will count for it.
    running: bool
    club: str | None = None


def season_label(tx: Transaction, season_id: str, player_id: str | None) -> SeasonLabel:
    try:
        season = get_season(tx, season_id)
    except NoSuchSeason:
        return SeasonLabel(None, running=False)
    running = season.finished_at is None
    if player_id is None or not is_member(tx, season.club_id, player_id):
        return SeasonLabel(None, running)
    return SeasonLabel(season.name, running, get_club(tx, season.club_id).name)
