"""The turns of `house:hard`. They wait in the database, so a restart or another node picks them up."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import func, select, update

from parcellus_engine.bots import medium
from parcellus_engine.bots.hard import EVENTS_REMEMBERED
from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.view import View, legal_actions, view

from ...storage.models import SeatRow
from ...storage.store import Store
from ..store.card_table import load_table, lock_table
from ..submit import Move, submit
from ..views.history import events_seen
from ..views.viewer import Viewer
from .chance import CHANCE

LEASE = timedelta(seconds=3)

Choose = Callable[[View, Sequence[Facts]], Action]

log = logging.getLogger(__name__)


def make_house_moves(store: Store, choose: Choose) -> datetime | None:
    """Make all that are due, oldest first. Returns when a lease that is held elsewhere runs out."""
    while not store.wakeups.closed:
        with store.read() as tx:
            due: datetime | None = tx.execute(
                select(func.min(SeatRow.think_at)).where(SeatRow.think_at.is_not(None))
            ).scalar()
        if due is None or due > tx.now or (claimed := _claim(store)) is None:
            return due
        _move(store, *claimed, choose)
        time.sleep(1e-6)  # Lets requests in.
    return None


def _claim(store: Store) -> tuple[str, int] | None:
    with store.write() as tx:
        waiting = select(SeatRow.game_id, SeatRow.seat).where(SeatRow.think_at <= tx.now).order_by(SeatRow.think_at)
        row = tx.execute(waiting.limit(1).with_for_update(skip_locked=True)).first()
        if row is None:
            return None
        tx.execute(update(SeatRow).filter_by(game_id=row.game_id, seat=row.seat).values(think_at=tx.now + LEASE))
    return row.game_id, row.seat


def _move(store: Store, game_id: str, seat: int, choose: Choose) -> None:
    with store.read() as tx:
        table = load_table(tx, game_id)
        turn, seen = table.game.turns[seat], view(table.game, seat)
        choices, since = legal_actions(seen), max(0, table.game.seq - EVENTS_REMEMBERED)
        events = events_seen(tx, table, Viewer(seat), since) if choices[1:] else []
    if turn is None:
        return
    try:
        action = choose(seen, events) if choices[1:] else choices[0]
    except OSError as error:
        log.error("house:medium makes this move instead, because %s.", error)
        action = medium(seen, CHANCE)
    with store.write() as tx:
        table = lock_table(tx, game_id)
        if table.game.turns[seat] == turn:
            submit(tx, table, seat, Move(turn, action))
