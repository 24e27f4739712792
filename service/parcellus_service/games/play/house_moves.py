"""The turns of the house bots that think. They wait in the database, so a restart or another node picks them up."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import datetime

from parcellus_engine.bots import medium
from parcellus_engine.bots.house import EVENTS_REMEMBERED
from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.view import View, legal_actions, view

from ...refusals.games import GameDamaged
from ...storage.store import Store, Transaction
from ..store.card_table import CardTable, load_table, lock_table
from ..submit import Move, submit
from ..views.history import events_seen
from ..views.viewer import Viewer
from .chance import CHANCE
from .house_queue import HouseQueue

Choose = Callable[[str, View, Sequence[Facts]], Action]

log = logging.getLogger(__name__)


def make_house_moves(store: Store, choose: Choose) -> datetime | None:
    """Make all that are due. Returns when a lease that is held elsewhere runs out."""
    queue = HouseQueue(store)
    while not store.wakeups.closed:
        due = queue.next_due()
        if due is None or due > store.clock() or (claimed := queue.claim()) is None:
            return due
        try:
            _move(store, *claimed, choose)
        except GameDamaged:
            queue.put_off(*claimed)
        time.sleep(1e-6)  # Lets requests in.
    return None


def remembered(tx: Transaction, table: CardTable, seat: int) -> list[Facts]:
    """The events that a bot in this seat goes by."""
    return events_seen(tx, table, Viewer(seat), max(0, table.game.seq - EVENTS_REMEMBERED))


def _move(store: Store, game_id: str, seat: int, choose: Choose) -> None:
    with store.read() as tx:
        table = load_table(tx, game_id)
        turn, seen = table.game.turns[seat], view(table.game, seat)
        choices, level = legal_actions(seen), table.game.seats[seat].house
        events = remembered(tx, table, seat) if choices[1:] else []
    if turn is None or level is None:
        return
    try:
        action = choose(level, seen, events) if choices[1:] else choices[0]
    except OSError as error:
        log.error("house:medium makes this move instead, because %s.", error)
        action = medium(seen, CHANCE)
    with store.write() as tx:
        table = lock_table(tx, game_id)
        if table.game.turns[seat] == turn:
            submit(tx, table, seat, Move(turn, action))
