"""One player's part in a season: what a game of theirs is in it, and whether they are in its rounds to come."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from ..clubs.club import get_club, is_member
from ..games.store.card_table import CardTable
from ..storage.models import SeasonTableRow
from ..storage.store import Transaction
from .entrants import entrants_of
from .results import kept_results, result_of
from .season import Season, get_season, running_season


@dataclass(frozen=True, slots=True)
class Fixture:
    """A game as part of its season."""

    season: Season
    club_name: str
    round: int
    # The seat's, once the game is over. None if the season ended before it counted.
    points: float | None


def fixture_of(tx: Transaction, table: CardTable, seat: int) -> Fixture | None:
    """None also if the season is gone, or the seat's player is no longer in its club."""
    season_id, player = table.game.season, table.chairs[seat].player
    if season_id is None or player is None:
        return None
    if (number := tx.execute(select(SeasonTableRow.round).filter_by(game_id=table.id)).scalar()) is None:
        return None
    season = get_season(tx, season_id)
    if not is_member(tx, season.club_id, player.id):
        return None
    points = None
    if table.game.over:
        kept = kept_results(tx, season_id)
        result = result_of(table.game) if kept is None else kept.get(table.id)
        points = result.points[seat] if result and result.points else None
    return Fixture(season, get_club(tx, season.club_id).name, number, points)


def part_in(tx: Transaction, season: Season, player_id: str) -> Literal["playing", "sits_out"] | None:
    states = {it.state for it in entrants_of(tx, season).values() if it.player_id == player_id}
    return "playing" if "playing" in states else "sits_out" if "sits_out" in states else None


def season_with_rounds_for(tx: Transaction, club_id: str, player_id: str) -> Season | None:
    """The running season, if the player is in it and it has a round to come."""
    season = running_season(tx, club_id)
    return season if season and season.next_round_by and part_in(tx, season, player_id) else None
