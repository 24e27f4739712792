"""Doing chores. Each step is one short transaction under the player's lock, so anyone may take the next one."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from ...notices.failures import whereabouts
from ...players import chores
from ...players.chores import Chore, Kind
from ...players.player import lock_player
from ...ratings.recording import has_locked_ratings
from ...refusals.games import GameDamaged, NoSuchGame
from ...refusals.players import LimitReached
from ...storage.driver.outages import DATABASE_AWAY
from ...storage.store import Store, Transaction
from ..store.card_table import lock_game, try_lock_game
from .kinds import WORK, Walk

# A step takes up no further game once it has lasted this long.
STEP_SECONDS = 0.004
# Enough for most players. The worker does the rest.
_STEPS_IN_PASSING = 6

log = logging.getLogger(__name__)


def ask_for(tx: Transaction, player_id: str, kind: Kind, subject: str = "") -> None:
    """Like `add_chore`, unless there is no game to visit, nor an earlier chore that might bring the player one."""
    chore, work = Chore(player_id, kind, subject), WORK[kind]
    if not isinstance(work, Walk) or next(work.find(tx, chore), None) or chores.chores_of(tx, player_id):
        chores.add_chore(tx, chore)


@contextmanager
def changing(store: Store) -> Iterator[Transaction]:
    """Like `store.write`, for a transaction that may add chores. They are done when the block ends."""
    with store.write() as tx:
        yield tx
    for player_id in chores.players_given_chores(tx):
        more = True
        while more:
            # The change is made, so a crowded lane is no reason to refuse it.
            with suppress(LimitReached), store.chores_lane.turn(player_id):
                more = take_step(store, player_id)


@contextmanager
def changing_in_passing(store: Store) -> Iterator[Transaction]:
    """Like `changing`, for the reader of mail, behind whom other players' replies wait. It only begins the chores."""
    with store.write() as tx:
        yield tx
    for player_id in chores.players_given_chores(tx):
        with suppress(LimitReached):
            for _ in range(_STEPS_IN_PASSING):
                with store.chores_lane.turn("mail"):
                    if not take_step(store, player_id):
                        break


def do_chores(store: Store) -> datetime | None:
    """For the worker: a step for each player who has chores. Returns when to go on, if any are left."""
    with store.read() as tx:
        player_ids = chores.players_with_chores(tx)
    more = False
    for player_id in player_ids:
        try:
            with store.chores_lane.turn("worker"):
                more |= take_step(store, player_id)
        except DATABASE_AWAY:
            raise
        except Exception as error:
            log.error(
                "A change to player %s is not finished, and will be tried again. %s", player_id, whereabouts(error)
            )
    return store.clock() if more else None


def take_step(store: Store, player_id: str) -> bool:
    """Returns whether there is more to do."""
    with store.write() as tx:
        lock_player(tx, player_id)
        if not (due := chores.chores_of(tx, player_id)):
            return False
        chore, work = due[0], WORK[due[0].kind]
        if _walk(tx, chore, work) if isinstance(work, Walk) else work(tx, chore):
            return True
        chores.end_chore(tx, chore)
        return len(due) > 1


def _walk(tx: Transaction, chore: Chore, walk: Walk) -> bool:
    """It waits only for its first game. So it never holds one while waiting for another, whatever their order.

    A step that has ended a rated game goes no further, since no lock may follow that of the ratings.
    """
    until, last = time.perf_counter() + STEP_SECONDS, None
    for place in walk.find(tx, chore):
        if last is None:
            lock_game(tx, place.game_id)
        elif time.perf_counter() >= until or has_locked_ratings(tx) or not try_lock_game(tx, place.game_id):
            chores.set_bookmark(tx, chore, last)
            return True
        try:
            walk.visit(tx, chore, place.game_id)
        except (GameDamaged, NoSuchGame):
            log.error("A change to player %s leaves out game %s, which is damaged.", chore.player_id, place.game_id)
        last = place
    return False
