"""A season's players as they stand now. Nothing is told to a season when one leaves: it looks before it seats them."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import aliased

from ..players.player import lock_present_player
from ..refusals.seasons import NotInSeason, SeasonOver
from ..storage.models import ClubMemberRow, PlayerRow, SeasonPlayerRow
from ..storage.store import Transaction
from .season import Season, season_of_member

# `merged` is a guest who has joined another of the season's players. Only that one goes on.
State = Literal["playing", "sits_out", "left", "merged"]

_OWN, _NOW = aliased(PlayerRow), aliased(PlayerRow)
_ENTRANTS = (
    select(SeasonPlayerRow.number, SeasonPlayerRow.sits_out, _OWN.name.label("own_name"), _NOW.id, _NOW.name)
    .add_columns((_NOW.left | _NOW.blocked | ClubMemberRow.player_id.is_(None)).label("gone"))
    .join_from(SeasonPlayerRow, _OWN, _OWN.id == SeasonPlayerRow.player_id)
    .join(_NOW, _NOW.id == func.coalesce(_OWN.joined_to, _OWN.id))
    .outerjoin(ClubMemberRow, (ClubMemberRow.club_id == bindparam("club")) & (ClubMemberRow.player_id == _NOW.id))
    .where(SeasonPlayerRow.season_id == bindparam("season"))
    # A player comes before the guests who have joined them.
    .order_by(_OWN.joined_to.is_not(None), SeasonPlayerRow.number)
)


@dataclass(frozen=True, slots=True)
class Entrant:
    number: int
    # For a guest who has joined a player, that player's.
    player_id: str
    name: str
    state: State


def entrants_of(tx: Transaction, season: Season) -> dict[int, Entrant]:
    """By number. No two who are `playing` are the same player."""
    entrants, seen = {}, set()
    for row in tx.execute(_ENTRANTS, {"season": season.id, "club": season.club_id}):
        if row.id in seen:
            entrants[row.number] = Entrant(row.number, row.id, row.own_name, "merged")
        else:
            state: State = "left" if row.gone else "sits_out" if row.sits_out else "playing"
            entrants[row.number] = Entrant(row.number, row.id, row.name, state)
        seen.add(row.id)
    return entrants


def sit_out(tx: Transaction, season_id: str, player_id: str, *, out: bool) -> None:
    """Of the rounds that are still to come, or come back for them."""
    lock_present_player(tx, player_id)
    season = season_of_member(tx, season_id, player_id, lock=True)
    if season.finished_at:
        raise SeasonOver
    if not (own := [it.number for it in entrants_of(tx, season).values() if it.player_id == player_id]):
        raise NotInSeason
    rows = update(SeasonPlayerRow).where(SeasonPlayerRow.season_id == season_id, SeasonPlayerRow.number.in_(own))
    tx.execute(rows.values(sits_out=out))
