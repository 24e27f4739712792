"""Finding a player's games."""

from typing import Any, Literal

from sqlalchemy import ColumnElement, bindparam, func, literal_column, select, tuple_
from sqlalchemy.orm import InstrumentedAttribute

from parcellus_engine.rules.state import Game, Status

from ...refusals.games import NoSuchCursor
from ...storage.driver.prepared import Prepared
from ...storage.models import PlayerRow, SeatRow
from ...storage.store import Transaction
from .card_table import CardTable, load_tables
from .snapshots import unreadable_games

# `stalled` games wait for the player although no turn is open. `unplayed` ones never began, or not with this player.
Shelf = Literal["running", "stalled", "played", "unplayed"]
_DEALT: tuple[Shelf, ...] = ("running", "played")
_GAMES_FOR_OPPONENTS = 15
_GAMES_AS_NEWCOMER = 20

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
        SeatRow.counts_as.is_distinct_from(literal_column("'season'")),
    )
)
_RATED_ALONE = select(func.count()).where(
    SeatRow.player_id == bindparam("player_id"), SeatRow.status == "playing", SeatRow.counts_as == "rated_alone"
)


def shelf_of(game: Game, seat: int) -> Shelf:
    if game.over:
        return "played" if game.deal else "unplayed"
    if game.seats[seat].declined:
        return "unplayed"
    to_fill = seat == 0 and any(other.declined for other in game.seats)
    return "stalled" if to_fill or (game.paused and not game.seats[seat].resigned) else "running"


def counts_as(game: Game) -> Literal["season", "rated_alone"] | None:
    """A season's game is one that no player started. A `rated_alone` one is rated, and against the house alone."""
    if game.season:
        return "season"
    return "rated_alone" if game.rated and all(seat.house for seat in game.seats[1:]) else None


def rated_games_alone(tx: Transaction, player_id: str) -> int:
    return tx.execute(_RATED_ALONE, {"player_id": player_id}).scalar_one()


def open_games_started_by(tx: Transaction, player_id: str) -> int:
    return int(tx.fetch(_OPEN_GAMES, {"player_id": player_id})[0]["games"])


def games_to_move_in(tx: Transaction, player_id: str, limit: int | None = None) -> list[str]:
    """Soonest deadline first. A damaged game's turn never ends, so it would stay in front of the rest."""
    query, damaged = _TO_MOVE if limit is None else _TO_MOVE_FIRST, unreadable_games(tx.now)
    found = tx.execute(query, {"player_id": player_id, "limit": limit and limit + len(damaged)}).scalars()
    return [game_id for game_id in found if game_id not in damaged][:limit]


def tables_to_move_at(tx: Transaction, player_id: str, limit: int | None = None) -> list[CardTable]:
    # A turn may have ended, or been hidden, between the two reads.
    return [it for it in load_tables(tx, games_to_move_in(tx, player_id, limit)) if has_turn(it, player_id)]


def has_turn(table: CardTable, player_id: str) -> bool:
    return (seat := table.find_seat(player_id)) is not None and table.game.turns[seat] is not None


def count_waiting_for(tx: Transaction, player_id: str) -> int:
    """The games in which the player has a turn, and those that are stalled."""
    mine = select(func.count()).where(SeatRow.player_id == player_id, ~SeatRow.hidden)
    return sum(
        tx.execute(mine.where(it)).scalar_one() for it in (SeatRow.turn.is_not(None), SeatRow.shelf == "stalled")
    )


def games_of(
    tx: Transaction, player_id: str, status: Status | None, limit: int, cursor: str | None
) -> tuple[list[str], str | None]:
    """A page of ids, newest first, and the cursor of the next: this page's last id."""
    return _page(tx, player_id, SeatRow.created_at, [SeatRow.status == status] if status else [], limit, cursor)


def tables_of(
    tx: Transaction, player_id: str, status: Status | None, limit: int, cursor: str | None
) -> tuple[list[CardTable], str | None]:
    """`games_of`, loaded at once, so only for a few."""
    game_ids, more = games_of(tx, player_id, status, limit, cursor)
    # A seat may have gone to someone else between the two reads.
    return [table for table in load_tables(tx, game_ids) if table.find_seat(player_id) is not None], more


def games_on_shelf(
    tx: Transaction,
    player_id: str,
    shelf: Shelf,
    limit: int,
    cursor: str | None = None,
    *,
    status: Status | None = None,
    with_turns: bool = True,
) -> tuple[list[str], str | None]:
    """Like `games_of`, but a game that is over goes by when it ended."""
    only = [SeatRow.shelf == shelf, *([SeatRow.status == status] if status else [])]
    return _page(
        tx, player_id, SeatRow.shelved_at, only if with_turns else [*only, SeatRow.turn.is_(None)], limit, cursor
    )


def first_house_game(tx: Transaction, player_id: str) -> str | None:
    """The first that was dealt to the player and two house bots, if it is among their first few games of any kind."""
    mine = select(SeatRow.game_id, SeatRow.status, SeatRow.shelf).where(SeatRow.player_id == player_id)
    oldest = tx.execute(mine.order_by(SeatRow.created_at, SeatRow.game_id).limit(_GAMES_AS_NEWCOMER)).all()
    dealt = [row.game_id for row in oldest if row.status == "playing" or row.shelf == "played"]
    others = select(SeatRow.game_id).where(SeatRow.game_id.in_(dealt), SeatRow.player_id != player_id)
    with_people = set(tx.execute(others).scalars())
    return next((game_id for game_id in dealt if game_id not in with_people), None)


def past_opponents(tx: Transaction, player_id: str, limit: int) -> list[str]:
    """The names of those who sat with the player lately, the latest first."""
    recent = [it for shelf in _DEALT for it in games_on_shelf(tx, player_id, shelf, _GAMES_FOR_OPPONENTS)[0]]
    sitters = (
        select(PlayerRow.name)
        .join_from(SeatRow, PlayerRow, PlayerRow.id == SeatRow.player_id)
        .where(SeatRow.game_id.in_(recent), SeatRow.status != "waiting", PlayerRow.id != player_id, ~PlayerRow.left)
        .order_by(SeatRow.created_at.desc(), SeatRow.game_id, SeatRow.seat)
    )
    return list(dict.fromkeys(tx.execute(sitters).scalars()))[:limit]


def _page(
    tx: Transaction,
    player_id: str,
    date: InstrumentedAttribute[Any],
    only: list[ColumnElement[bool]],
    limit: int,
    cursor: str | None,
) -> tuple[list[str], str | None]:
    query = select(SeatRow.game_id).where(SeatRow.player_id == player_id, ~SeatRow.hidden, *only)
    if cursor:
        mine = select(date).where(SeatRow.game_id == cursor, SeatRow.player_id == player_id)
        if (last := tx.execute(mine).scalar()) is None:
            raise NoSuchCursor
        query = query.where(tuple_(date, SeatRow.game_id) < (last, cursor))
    game_ids = list(tx.execute(query.order_by(date.desc(), SeatRow.game_id.desc()).limit(limit + 1)).scalars())
    return game_ids[:limit], game_ids[limit - 1] if len(game_ids) > limit else None
