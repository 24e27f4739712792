"""Finding a player's games."""

from sqlalchemy import bindparam, func, literal_column, select, tuple_

from parcellus_engine.rules.state import Status

from ...refusals.games import NoSuchCursor
from ...storage.driver.prepared import Prepared
from ...storage.models import SeatRow
from ...storage.store import Transaction
from .card_table import CardTable, load_tables

_TO_MOVE = (
    select(SeatRow.game_id)
    .where(SeatRow.player_id == bindparam("player_id"), SeatRow.turn.is_not(None), ~SeatRow.hidden)
    .order_by(SeatRow.deadline.asc().nulls_last(), SeatRow.created_at, SeatRow.game_id)
)
_TO_MOVE_FIRST = _TO_MOVE.limit(bindparam("limit"))
_OPEN_GAMES = Prepared(
    select(func.count().label("games")).where(
        SeatRow.player_id == bindparam("player_id"),
        SeatRow.status.in_([literal_column("'waiting'"), literal_column("'playing'")]),
        SeatRow.seat == 0,
    )
)


def open_games_started_by(tx: Transaction, player_id: str) -> int:
    return int(tx.fetch(_OPEN_GAMES, {"player_id": player_id})[0]["games"])


def games_to_move_in(tx: Transaction, player_id: str, limit: int | None = None) -> list[str]:
    """Soonest deadline first."""
    query = _TO_MOVE if limit is None else _TO_MOVE_FIRST
    return list(tx.execute(query, {"player_id": player_id, "limit": limit}).scalars())


def tables_to_move_at(tx: Transaction, player_id: str, limit: int | None = None) -> list[CardTable]:
    tables = load_tables(tx, games_to_move_in(tx, player_id, limit))
    # A turn may have ended, or been hidden, between the two reads.
    return [it for it in tables if (seat := it.find_seat(player_id)) is not None and it.game.turns[seat] is not None]


def tables_of(
    tx: Transaction, player_id: str, status: Status | None, limit: int, cursor: str | None
) -> tuple[list[CardTable], str | None]:
    """A page, newest first, and the cursor of the next: the id of this page's last game."""
    query = select(SeatRow.game_id).where(SeatRow.player_id == player_id, ~SeatRow.hidden)
    if status:
        query = query.where(SeatRow.status == status)
    if cursor:
        mine = select(SeatRow.created_at).where(SeatRow.game_id == cursor, SeatRow.player_id == player_id)
        if (created_at := tx.execute(mine).scalar()) is None:
            raise NoSuchCursor
        query = query.where(tuple_(SeatRow.created_at, SeatRow.game_id) < (created_at, cursor))
    newest_first = query.order_by(SeatRow.created_at.desc(), SeatRow.game_id.desc())
    game_ids = list(tx.execute(newest_first.limit(limit + 1)).scalars())
    return load_tables(tx, game_ids[:limit]), game_ids[limit - 1] if len(game_ids) > limit else None
