"""A season, and finding one. It is not there for a player who is no member of its club."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

import msgspec
from sqlalchemy import RowMapping, select, update

from parcellus_engine.rules.options import Rules

from ..clubs.club import club_of_member, is_member
from ..refusals.games import NoSuchCursor
from ..refusals.seasons import NoSuchSeason
from ..storage.models import ClubRow, SeasonRow
from ..storage.rows import columns_for, from_row
from ..storage.store import Transaction

SeasonStatus = Literal["playing", "finished"]
# Gives a lane's turn, for one piece of long work.
Piece = Callable[[], AbstractContextManager[None]]


@dataclass(frozen=True, slots=True)
class Season:
    id: str
    club_id: str
    number: int
    name: str
    planned_rounds: int
    round_seconds: int
    rated: bool
    rules: Rules
    turn_seconds: int
    created_at: datetime
    round: int
    round_started_at: datetime
    last_round: int
    told_round: int
    finished_at: datetime | None
    ended_by_organiser: bool

    @property
    def status(self) -> SeasonStatus:
        return "finished" if self.finished_at else "playing"

    @property
    def next_round_by(self) -> datetime | None:
        """When the next round starts at the latest, if one is to come."""
        if self.finished_at or self.round >= self.last_round:
            return None
        return self.round_started_at + timedelta(seconds=self.round_seconds if self.round else 0)


_SEASONS = select(*columns_for(Season, SeasonRow))


def get_season(tx: Transaction, season_id: str) -> Season:
    if (row := tx.execute(_SEASONS.where(SeasonRow.id == season_id)).mappings().first()) is None:
        raise NoSuchSeason
    return _season(row)


def lock_season(tx: Transaction, season_id: str) -> Season:
    """Hold players before this, not after. The club is held first, since deleting it takes the two in that order."""
    if not tx.sqlite:
        club = select(ClubRow.id).join(SeasonRow).where(SeasonRow.id == season_id)
        tx.execute(club.with_for_update(read=True, key_share=True, of=ClubRow))
        tx.execute(select(SeasonRow.id).where(SeasonRow.id == season_id).with_for_update(key_share=True))
    return get_season(tx, season_id)


def change_season(tx: Transaction, season_id: str, **changes: Any) -> None:
    tx.execute(update(SeasonRow).where(SeasonRow.id == season_id).values(changes))


def season_of_member(tx: Transaction, season_id: str, player_id: str, *, lock: bool = False) -> Season:
    season = get_season(tx, season_id)
    if not is_member(tx, season.club_id, player_id):
        raise NoSuchSeason
    return lock_season(tx, season_id) if lock else season


def running_season(tx: Transaction, club_id: str) -> Season | None:
    running = _SEASONS.where(SeasonRow.club_id == club_id, SeasonRow.finished_at.is_(None))
    row = tx.execute(running).mappings().first()
    return _season(row) if row else None


def seasons_of_club(
    tx: Transaction, club_id: str, player_id: str, limit: int, cursor: str | None = None
) -> tuple[list[Season], str | None]:
    """For a member: a page, newest first, and the cursor of the next."""
    club_of_member(tx, club_id, player_id)
    page = _SEASONS.where(SeasonRow.club_id == club_id).order_by(SeasonRow.number.desc()).limit(limit + 1)
    if cursor:
        if (last := tx.execute(select(SeasonRow.number).filter_by(id=cursor, club_id=club_id)).scalar()) is None:
            raise NoSuchCursor
        page = page.where(SeasonRow.number < last)
    found = [_season(row) for row in tx.execute(page).mappings()]
    return found[:limit], found[limit - 1].id if len(found) > limit else None


def _season(row: RowMapping) -> Season:
    return from_row(Season, {**row, "rules": msgspec.json.decode(row["rules"], type=Rules)})
