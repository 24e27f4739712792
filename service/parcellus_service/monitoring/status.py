"""How the work that is due stands, for the whole database."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, select, union

from ..notices.outbox import TOPICS
from ..storage.models import (
    Base,
    GameRow,
    HeartbeatRow,
    NoticeRow,
    ReviewRow,
    SeasonNewsRow,
    SeasonNudgeRow,
    SeasonRow,
    SeatRow,
)
from ..storage.store import Transaction

# Work that is due is normally done within a second or two.
_LATE = timedelta(seconds=30)


@dataclass(frozen=True, slots=True)
class Backlog:
    depth: int
    oldest_seconds: float


@dataclass(frozen=True, slots=True)
class Status:
    open_games: int
    outbox: dict[str, Backlog]
    notices_set_aside: int
    overdue_clocks: int
    overdue_house_moves: int
    overdue_seasons: int
    reviews_waiting: int
    seconds_since_clocks_ran: float


def status_of(tx: Transaction) -> Status:
    """Each figure comes from an index of live rows, so it costs no more in an old database."""
    return Status(
        open_games=_count(tx, GameRow, GameRow.expires_at.is_not(None)),
        outbox={channel: _backlog(tx, channel) for channel in TOPICS},
        notices_set_aside=_count(tx, NoticeRow, NoticeRow.closed_at.is_not(None), NoticeRow.state == "set_aside"),
        overdue_clocks=_count(tx, SeatRow, SeatRow.due_at < tx.now - _LATE),
        overdue_house_moves=_count(tx, SeatRow, SeatRow.think_at < tx.now - _LATE),
        overdue_seasons=_overdue_seasons(tx),
        reviews_waiting=_count(tx, ReviewRow, ReviewRow.due_at.is_not(None)),
        seconds_since_clocks_ran=_age(tx, tx.execute(select(HeartbeatRow.at)).scalar_one()),
    )


def _backlog(tx: Transaction, channel: str) -> Backlog:
    # A notice that is held or scheduled is dated from when it may go.
    waiting = (NoticeRow.channel == channel, NoticeRow.due_at.is_not(None), NoticeRow.created_at <= tx.now)
    depth, oldest = tx.execute(select(func.count(), func.min(NoticeRow.created_at)).where(*waiting)).one()
    return Backlog(depth, _age(tx, oldest))


def _overdue_seasons(tx: Transaction) -> int:
    late = tx.now - _LATE
    seasons = union(
        select(SeasonRow.id).where(SeasonRow.due_at < late),
        select(SeasonNudgeRow.season_id).where(SeasonNudgeRow.created_at < late),
        select(SeasonNewsRow.season_id).where(SeasonNewsRow.due_at < late),
    )
    return tx.execute(select(func.count()).select_from(seasons.subquery())).scalar_one()


def _count(tx: Transaction, model: type[Base], *conditions: ColumnElement[bool]) -> int:
    return tx.execute(select(func.count()).select_from(model).where(*conditions)).scalar_one()


def _age(tx: Transaction, moment: datetime | None) -> float:
    return max((tx.now - moment).total_seconds(), 0) if moment else 0
