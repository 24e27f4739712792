"""The database as the rest of the service uses it: three kinds of transaction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TypeVar

from sqlalchemy import Engine, Text, bindparam, delete, func, insert, select
from sqlalchemy.exc import OperationalError

from ..lanes import Lane
from ..limits import Limits
from ..pacing import Pacer
from ..settings import Settings
from .driver.connections import Connections
from .driver.engine import at_hand
from .driver.outages import Gate
from .driver.prepared import Prepared
from .driver.shared_commit import LockedOut, SharedCommit
from .ids import new_id
from .models import GameRow, WakeupRow
from .transaction import Transaction as Transaction
from .wakeups import Wakeups

T = TypeVar("T")
Clock = Callable[[], datetime]

CHANNEL = "parcellus"
# A notification holds 8,000 bytes.
_TOPICS_AT_ONCE = 250
# More than a move writes.
_PROBE_BYTES = 1 << 17
# Another process may hold SQLite's lock for this long before the server counts as unwell.
HEALTHY_LOCK_SECONDS = 30.0
_WAKE = Prepared(insert(WakeupRow), ["id", "topics"])
_NOTIFY = Prepared(select(func.pg_notify(CHANNEL, bindparam("words", type_=Text))))


def system_clock() -> datetime:
    return datetime.now(UTC)


class Store:
    def __init__(self, engine: Engine, settings: Settings, clock: Clock = system_clock) -> None:
        self.engine = engine
        self.settings = settings
        self.clock = clock
        self.limits = Limits(settings.rate_limits, clock)
        # Apart, so that a crowd of onlookers cannot keep players from their own replays and records.
        self.onlookers_lane, self.history_lane = Lane(), Lane()
        self.chores_lane, self.hints_lane = Lane(), Lane()
        # Apart, so that an organiser who starts or ends a season does not wait behind the worker.
        self.seasons_lane, self.organisers_lane = Lane(), Lane()
        self.pacer = Pacer()
        self.wakeups = Wakeups()
        self.sqlite = engine.dialect.name == "sqlite"
        self.node = new_id(8)
        self.moves_made = 0
        # A server tells other nodes of its changes in batches. Any other process does so within each transaction.
        self.tell_nodes: Callable[[set[str]], None] | None = None
        self.gate = Gate()
        self._connections = Connections(engine)
        self.shared_commit = SharedCommit(self._connections)
        self._write_failed = False

    def keep_connections_at_hand(self) -> None:
        """For a server, before its first request."""
        self._connections = self.shared_commit.connections = at_hand(self.engine)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """Each statement sees what has been committed when it runs."""
        self.gate.check()
        connections, clean = self._connections, False
        connection = connections.take()
        try:
            yield Transaction(connection, self.settings, self.limits, self.clock())
            clean = True
        finally:
            connections.give_back(connection, clean=clean)

    @contextmanager
    def snapshot(self) -> Iterator[Transaction]:
        """Every statement sees the same moment, and writers are not held up."""
        with self._between("BEGIN" if self.sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as tx:
            yield tx

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """All or nothing, and on disk when the block ends."""
        try:
            with self._in_shared_commit() if self.sqlite else self._between("BEGIN") as tx:
                yield tx
                if self.tell_nodes is None:
                    self.announce(tx, list(tx.topics))
        except OperationalError as error:
            self._write_failed |= not isinstance(error, LockedOut)
            raise
        self.moves_made += tx.moves
        self.wakeups.wake(tx.topics)
        if self.tell_nodes:
            self.tell_nodes(tx.topics)

    def check_health(self) -> None:
        """Raises as a move would. A full disk can still be read, so after a failed write this tries one of its own."""
        with self.read() as tx:
            tx.execute(select(GameRow.id).limit(1)).all()
        locked_out = self.shared_commit.seconds_locked_out()
        if locked_out > HEALTHY_LOCK_SECONDS:
            raise LockedOut
        if self._write_failed and not locked_out:
            with self.write() as tx:
                probe = new_id()
                tx.execute(insert(WakeupRow).values(id=probe, topics=" " * _PROBE_BYTES))
                tx.execute(delete(WakeupRow).where(WakeupRow.id == probe))
            self._write_failed = False

    def long_poll(self, who: str, topic: str, seconds: float, look: Callable[[], T], ready: Callable[[T], bool]) -> T:
        """Look until what is found is ready or the time is up. No connection is held between looks."""
        if seconds <= 0:
            return look()

        def paced_look() -> T:
            # One change can wake all of a caller's polls.
            self.pacer.wait()
            found = look()
            self.pacer.pause()
            return found

        with self.limits.polling(who):
            return self.wakeups.poll(topic, seconds, paced_look, ready)

    def announce(self, tx: Transaction, topics: Sequence[str]) -> None:
        """For the `WakeupRelay` of other processes. The first word says who speaks."""
        for start in range(0, len(topics), _TOPICS_AT_ONCE):
            words = " ".join([self.node, *topics[start : start + _TOPICS_AT_ONCE]])
            if self.sqlite:
                tx.run(_WAKE, {"id": new_id(), "topics": words})
            else:
                tx.fetch(_NOTIFY, {"words": words})

    @contextmanager
    def _in_shared_commit(self) -> Iterator[Transaction]:
        self.gate.check()
        with self.shared_commit.writing() as connection:
            yield Transaction(connection, self.settings, self.limits, self.clock())

    @contextmanager
    def _between(self, begin: str) -> Iterator[Transaction]:
        # If the block raises, closing the connection rolls back.
        with self.read() as tx:
            tx.send(begin)
            yield tx
            tx.send("COMMIT")
            tx.flush()


def take_time(tx: Transaction) -> None:
    """Lift the limits that free a hung node's locks, for long work such as a migration or a backup."""
    if not tx.sqlite:
        for limit in ("idle_in_transaction_session_timeout", "lock_timeout"):
            tx.execute(select(func.set_config(limit, "0", True)))
