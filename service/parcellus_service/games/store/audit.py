"""Checking the cache against the log, and making it again."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, insert, select, union, update

from parcellus_engine.rules.state import SEATS, Game

from ...players.player import get_player, joined_to
from ...storage.models import EventRow, GameRow, MessageRow, SeatRow
from ...storage.store import Store, Transaction
from ...storage.wakeups import game_topic
from ..clocks.deadlines import clock_columns, expiry_columns, start_clock
from . import deal_index, event_log
from .card_table import SNAPSHOT, lock_game
from .ladder_tables import is_ladder, may_be_ladder
from .rated_results import rated_as, rebuild_result, result_rows, stored_result
from .restore_marks import stored_marks
from .saving import standing_columns
from .snapshots import BrokenLog as BrokenLog
from .snapshots import read_snapshot, replay, snapshot_of

_BATCH = 500


def game_count(store: Store) -> int:
    with store.read() as tx:
        return tx.execute(select(func.count()).select_from(GameRow)).scalar_one()


def game_ids(store: Store) -> Iterator[str]:
    """Every game that the log or the cache knows, a batch at a time."""
    after = ""
    while True:
        known = [
            select(column.label("id")).distinct().where(column > after).order_by(column).limit(_BATCH).subquery()
            for column in (EventRow.game_id, GameRow.id)
        ]
        with store.read() as tx:
            batch = tx.execute(union(*map(select, known)).order_by("id").limit(_BATCH)).scalars().all()
        if not batch:
            return
        yield from batch
        after = batch[-1]


def verify(store: Store, game_id: str) -> str | None:
    """What is wrong with the game's cache, if anything. Raises `BrokenLog`."""
    with store.snapshot() as tx:
        entries, game = replay(tx, game_id)
        cache = select(SNAPSHOT, GameRow.finished_at, GameRow.restore_marks).where(GameRow.id == game_id)
        cached, marks = tx.execute(cache).first(), stored_marks(tx, game_id)
        stored = _stored_seats(tx, game_id)
        rows = _seat_rows(tx, game_id, entries, game, stored)
        deals, result = deal_index.every_deal(tx, game_id), stored_result(tx, game_id)
    if cached is None:
        return "its snapshot is missing"
    if (kept := read_snapshot(cached.snapshot)) != game:
        return "its snapshot differs from its log" if kept else "its snapshot cannot be read"
    if cached.finished_at != _finished_at(entries, game):
        return "its finish time differs from its log"
    if cached.restore_marks != marks:
        return "its turn ids differ from those since its restore"
    if deals != deal_index.deals_in(entry.event for entry in entries):
        return "its index of deals differs from its log"
    for seat in SEATS:
        if stored.get(seat) != rows[seat]:
            return f"the open turn or the listing of seat {seat} differs from its log"
    if result != result_rows(game, rows, result):
        return "its result in the ratings differs from its log"
    return None


def rebuild(store: Store, game_id: str) -> None:
    """Raises `BrokenLog`."""
    with store.write() as tx:
        lock_game(tx, game_id)
        entries, game = replay(tx, game_id)
        stored = _stored_seats(tx, game_id)
        cache = {"snapshot": snapshot_of(game), "finished_at": _finished_at(entries, game)}
        cache["restore_marks"] = stored_marks(tx, game_id)
        if not tx.execute(update(GameRow).where(GameRow.id == game_id).values(cache)).rowcount:
            said = tx.execute(select(func.max(MessageRow.id)).where(MessageRow.game_id == game_id)).scalar()
            row = {"id": game_id, **expiry_columns(game, entries[0].at), "last_message": said or 0}
            tx.execute(insert(GameRow), {**row, **cache})
        tx.execute(delete(SeatRow).where(SeatRow.game_id == game_id))
        tx.execute(insert(SeatRow), seats := _seat_rows(tx, game_id, entries, game, stored))
        deal_index.rebuild(tx, game_id, [entry.event for entry in entries])
        rebuild_result(tx, game_id, game, seats)
        tx.wake(game_topic(game_id))


def _finished_at(entries: list[event_log.Entry], game: Game) -> datetime | None:
    return entries[-1].at if game.over else None


def _stored_seats(tx: Transaction, game_id: str) -> dict[int, dict[str, Any]]:
    return {row["seat"]: dict(row) for row in tx.execute(select(SeatRow).where(SeatRow.game_id == game_id)).mappings()}


def _seat_rows(
    tx: Transaction, game_id: str, entries: list[event_log.Entry], game: Game, stored: dict[int, dict[str, Any]]
) -> list[dict[str, Any]]:
    rows = [_seat_row(game_id, entries, game, seat, stored.get(seat)) for seat in SEATS]
    for row in rows:
        row["rated_as"] = rated_as(tx, game_id, game, row["seat"], row["rated_as"])
        # A guest's seat went to the player whom they joined, unless that player sat here too.
        if heir := joined_to(tx, row["player_id"]):
            kept = stored.get(row["seat"], {}).get("player_id")
            if kept and heir in (kept, joined_to(tx, kept)):
                row["player_id"] = kept
            elif all(other["player_id"] != heir for other in rows):
                row["player_id"] = heir
    players = (get_player(tx, row["player_id"]) if row["player_id"] else None for row in rows)
    ladder = may_be_ladder(game) and is_ladder(game, list(players))
    return [{**row, "ladder": ladder and row["open"]} for row in rows]


def _seat_row(
    game_id: str, entries: list[event_log.Entry], game: Game, seat: int, stored: dict[str, Any] | None
) -> dict[str, Any]:
    """The row as the log has it, with whatever is stored beside the log kept."""
    unset = dict.fromkeys(("order_takes", "hidden", "refilled", "think_for_human"), False)
    blank = {"game_id": game_id, "seat": seat, "last_move": 0, "misses": 0, "think_for": "", **unset}
    row = dict(stored or {**dict.fromkeys(SeatRow.__table__.c.keys()), **blank})
    turn = game.turns[seat]
    if row["turn"] != turn:
        opened_at, house = None if turn is None else entries[turn - 1].at, game.seats[seat].house
        clock = start_clock(game, opened_at) if opened_at and not house else None
        row.update(turn=turn, think_at=opened_at if house else None, **clock_columns(clock))
    sitter = game.seats[seat]
    # The log does not know whose an address is, nor whether someone who declined has since taken another seat.
    if sitter.accepted or not (row["invited"] or (sitter.declined and stored)):
        row.update(player_id=None if sitter.declined else sitter.player, invited=None)
    row.update(created_at=entries[0].at, **standing_columns(game, seat, entries[0].at, _finished_at(entries, game)))
    return row
