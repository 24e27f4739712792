"""Writing down what happened: the log, its cache and the notices, all in one transaction."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from sqlalchemy import bindparam, insert, update

from parcellus_engine.rules.course import Outcome
from parcellus_engine.rules.result import placings
from parcellus_engine.rules.state import SEATS, Game

from ...storage.driver.prepared import Prepared
from ...storage.models import GameRow, SeatRow
from ...storage.store import Transaction
from ...storage.wakeups import game_topic
from ..clocks.deadlines import clock_columns, first_expiry, start_clock
from ..notify import notify
from ..play.auto_moves import make_auto_moves
from . import event_log
from .card_table import CardTable, Chair, snapshot_of

_GAME = update(GameRow).where(GameRow.id == bindparam("game"))
_SEAT = update(SeatRow).where(SeatRow.game_id == bindparam("game"), SeatRow.seat == bindparam("number"))
_NEW_GAME = Prepared(insert(GameRow), ["id", "snapshot", "expires_at"])
_NEW_SEAT = Prepared(insert(SeatRow), SeatRow.__table__.c.keys())
_SNAPSHOT = Prepared(_GAME, ["snapshot"])
_END = Prepared(_GAME, ["expires_at", "finished_at"])
_CLOCKS = ["since", "deadline", "due_at", "think_at"]
# Apart, because setting a column costs an index its update even if the value is the same.
_TURN = Prepared(_SEAT, ["turn", *_CLOCKS, "last_move", "misses", "standing_order", "order_takes", "at_table_at"])
_LISTING = Prepared(_SEAT, ["status", "open", "place", "score", "player_id", "invited", "hidden"])


def save_new(tx: Transaction, game_id: str, chairs: tuple[Chair, ...], outcome: Outcome) -> CardTable:
    (game, events), settled = make_auto_moves(outcome, chairs)
    table = CardTable(
        game_id, tx.now, game, tuple(_with_clock(tx, game, seat, settled[seat]) for seat in SEATS), tx.now
    )
    event_log.append(tx, game_id, 0, events)
    tx.run(_NEW_GAME, {"id": game_id, "snapshot": snapshot_of(game), "expires_at": first_expiry(game, tx.now)})
    key = {"game_id": game_id, "created_at": tx.now}
    tx.run(_NEW_SEAT, *({**key, "seat": seat, **_listing(table, seat), **_turn(table, seat)} for seat in SEATS))
    notify(tx, None, table, events)
    return table


def save(tx: Transaction, before: CardTable, outcome: Outcome, changed: Mapping[int, Chair] | None = None) -> CardTable:
    """`before` must have been loaded by `lock_table` in this transaction. `changed` has new chairs, by seat."""
    (game, events), chairs = make_auto_moves(
        outcome, [(changed or {}).get(seat, before.chairs[seat]) for seat in SEATS]
    )
    for seat in SEATS:
        if game.turns[seat] != before.game.turns[seat]:
            chairs[seat] = _with_clock(tx, game, seat, chairs[seat])
    table = replace(before, game=game, chairs=tuple(chairs))

    for seat in SEATS:
        key = {"game": table.id, "number": seat}
        if chairs[seat] is not before.chairs[seat]:
            tx.run(_TURN, {**key, **_turn(table, seat)})
        if game.status != before.game.status or game.seats[seat] is not before.game.seats[seat]:
            tx.run(_LISTING, {**key, **_listing(table, seat)})
    if events:
        event_log.append(tx, table.id, before.game.seq, events)
        tx.run(_SNAPSHOT, {"game": table.id, "snapshot": snapshot_of(game)})
        if game.over:
            tx.run(_END, {"game": table.id, "expires_at": None, "finished_at": tx.now})
        tx.wake(game_topic(table.id))
        notify(tx, before, table, events)
    return table


def standing_columns(game: Game, seat: int) -> dict[str, object]:
    """The columns of a seat that follow from the snapshot alone."""
    result = placings(game)
    placing = asdict(result[seat]) if result else {"place": None, "score": None}
    return {"status": game.status, "open": game.offers(seat), **placing}


def _with_clock(tx: Transaction, game: Game, seat: int, chair: Chair) -> Chair:
    away_until = chair.player.away_until if chair.player else None
    timed = game.turns[seat] is not None and not game.seats[seat].house
    return replace(chair, clock=start_clock(game, tx.now, away_until) if timed else None)


def _turn(table: CardTable, seat: int) -> dict[str, object]:
    chair = table.chairs[seat]
    return {
        "turn": table.game.turns[seat],
        **clock_columns(chair.clock),
        "think_at": table.as_of if table.game.turns[seat] and table.game.seats[seat].house else None,
        "last_move": chair.last_move,
        "misses": chair.misses,
        "standing_order": None if chair.order is None else " ".join(chair.order),
        "order_takes": chair.order_takes,
        "at_table_at": chair.at_table_at,
    }


def _listing(table: CardTable, seat: int) -> dict[str, object]:
    game, chair = table.game, table.chairs[seat]
    player_id = chair.player.id if chair.player else None
    return {
        **standing_columns(game, seat),
        "player_id": player_id,
        "invited": chair.invited,
        "hidden": table.hides(seat),
    }
