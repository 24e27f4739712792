"""Running the clocks. All that it knows is in the database, so a restart loses nothing."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import Select, exc, func, select, update

from ...notices.failures import whereabouts
from ...storage.models import GameRow, HeartbeatRow, SeatRow
from ...storage.store import Store, Transaction
from ..store.card_table import CardTable, load_table, try_lock_game
from .extensions import make_up_for_outage
from .timeouts import run_game_clock, run_turn_clock

LOOK = timedelta(seconds=0.25)
BEAT = timedelta(seconds=2)
# A longer gap between two beats means that the service was not running.
SILENCE = timedelta(seconds=10)
# Giving time back rewrites every clock, so while they are held it is done only this often.
_HELD_BEAT = timedelta(minutes=1)
# So long ago that every node holds its clocks at once.
_UNHEARD = datetime(1970, 1, 1, tzinfo=UTC)
_BATCH = 50
# Built once, since every look runs them.
_HEARTBEAT = select(HeartbeatRow)
_SOONEST = select(
    *(
        select(func.min(column)).where(column.is_not(None)).scalar_subquery()
        for column in (SeatRow.due_at, GameRow.expires_at)
    )
)

log = logging.getLogger(__name__)


class Timekeeper:
    """`hears_replies` is given by a process that reads a mailbox, and says whether it has caught up with it."""

    def __init__(self, store: Store, hears_replies: Callable[[], bool] | None = None) -> None:
        self._store = store
        self._hears_replies = hears_replies
        self._starting = True
        self._held = False

    def tick(self) -> datetime:
        """Do what is due, and return when to look again."""
        store = self._store
        with store.read() as tx:
            beat, due_at = tx.execute(_HEARTBEAT).one(), next_due(tx)
        due = due_at is not None and due_at <= tx.now
        # The beats of other nodes say nothing of the mailbox.
        last = beat.mailbox_at if self._hears_replies else beat.at
        if due or self._starting or self._held or last is None or abs(tx.now - last) >= BEAT:
            held = self._beat(due)
            if due and not held and self._run_due():
                return store.clock()
        return min(tx.now + LOOK, due_at) if due_at and not due else tx.now + LOOK

    def _beat(self, due: bool) -> bool:
        """Note that time is counting, after giving back any that should not. Returns whether clocks are held."""
        with self._store.write() as tx:
            beat = tx.execute(select(HeartbeatRow).with_for_update()).one()
            if self._hears_replies:
                mailbox_at: datetime | None = tx.now if self._hears_replies() else _UNHEARD
            else:
                # Another node reads the mailbox. If the host has stopped using one, a restart forgets it.
                mailbox_at = None if self._starting else beat.mailbox_at
            held = mailbox_at is not None and tx.now - mailbox_at > SILENCE
            if self._starting or not held or (due and tx.now - beat.at >= _HELD_BEAT):
                if beat.at < tx.now and (held or self._starting or _interrupted(beat.at, beat.mailbox_at, tx.now)):
                    make_up_for_outage(tx, beat.at)
                tx.execute(update(HeartbeatRow).values(at=tx.now, mailbox_at=mailbox_at))
            elif mailbox_at != beat.mailbox_at:
                tx.execute(update(HeartbeatRow).values(mailbox_at=mailbox_at))
        self._starting, self._held = False, held
        return held

    def _run_due(self) -> bool:
        """One batch, so that the beat goes on. Returns whether more may be due."""
        with self._store.read() as tx:
            turns = tx.execute(due_turns(tx.now)).all()
            expiring = select(GameRow.id).where(GameRow.expires_at <= tx.now).order_by(GameRow.expires_at)
            game_ids = tx.execute(expiring.limit(_BATCH)).scalars().all()
        for game_id, seat in turns:
            self._attend(game_id, partial(run_turn_clock, seat=seat))
        for game_id in game_ids:
            self._attend(game_id, run_game_clock)
        return _BATCH in (len(turns), len(game_ids))

    def _attend(self, game_id: str, work: Callable[[Transaction, CardTable], None]) -> None:
        try:
            with self._store.write() as tx:
                # Loaded either way, since a game that is missing looks like one that is locked.
                locked, table = try_lock_game(tx, game_id), load_table(tx, game_id)
                if locked:
                    work(tx, table)
        except exc.OperationalError:
            raise
        except Exception as error:
            # One damaged game must not stand in front of every other clock.
            log.error("The clock of game %s failed, and waits an hour. Run verify. %s", game_id, whereabouts(error))
            with self._store.write() as tx:
                later = tx.now + timedelta(hours=1)
                overdue = update(SeatRow).where(SeatRow.game_id == game_id, SeatRow.due_at <= tx.now)
                tx.execute(overdue.values(due_at=later))
                tx.execute(
                    update(GameRow).where(GameRow.id == game_id, GameRow.expires_at <= tx.now).values(expires_at=later)
                )
        time.sleep(1e-6)  # Lets requests in.


def _interrupted(beat_at: datetime, mailbox_at: datetime | None, now: datetime) -> bool:
    """Read from the database alone, so that of several nodes only the first gives the time back."""
    return now - min(beat_at, mailbox_at or beat_at) > SILENCE


def due_turns(now: datetime) -> Select[str, int]:
    return select(SeatRow.game_id, SeatRow.seat).where(SeatRow.due_at <= now).order_by(SeatRow.due_at).limit(_BATCH)


def next_due(tx: Transaction) -> datetime | None:
    return min(filter(None, tx.execute(_SOONEST).one()), default=None)
