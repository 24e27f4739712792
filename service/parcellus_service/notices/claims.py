"""Taking a notice out of the outbox, and writing down what became of it.

A claim is a short lease. If its holder dies, the notice falls due again and keeps its id.
"""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import Any, Literal

import msgspec
from sqlalchemy import Select, bindparam, select, update
from sqlalchemy.exc import SQLAlchemyError

from ..storage.models import NoticeRow
from ..storage.rows import from_row
from ..storage.store import Store, Transaction
from .kinds import KINDS, NoticeKind
from .outbox import Channel

Ending = Literal["sent", "dropped", "refused", "set_aside"]

LEASE = timedelta(seconds=10)
RENEW_SECONDS = 3.0

# Built once, since building a statement costs more than running it. An update sets the columns that it is given.
_TAKE = (
    update(NoticeRow)
    .where(NoticeRow.id == bindparam("notice_id"))
    .values(attempts=NoticeRow.attempts + 1)
    .returning(NoticeRow, NoticeRow.details.label("stored_details"))
)
# Does nothing if the lease ran out and someone else has claimed the notice.
_IF_MINE = update(NoticeRow).where(NoticeRow.id == bindparam("notice_id"), NoticeRow.attempts == bindparam("claim"))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Notice:
    id: str
    kind: str
    player_id: str | None
    address: str
    game_id: str | None
    seat: int | None
    turn: int | None
    created_at: datetime
    # Counts this attempt too, so it also tells this claim from any later one.
    attempts: int
    stored_details: str

    @cached_property
    def details(self) -> NoticeKind:
        """Read only once it is being sent, so that a row which cannot be read fails alone."""
        return msgspec.json.decode(self.stored_details, type=KINDS[self.kind])

    @property
    def place(self) -> tuple[str, int]:
        """The game and the seat, where there have to be some."""
        if self.game_id is None or self.seat is None:
            raise ValueError("this notice is not about a seat")
        return self.game_id, self.seat


def next_due(store: Store, channel: Channel = "mail", except_for: Sequence[str] = ()) -> datetime | None:
    with store.read() as tx:
        return tx.execute(_first_due(channel, bool(except_for)), {"except_for": except_for}).scalar()


def claim(store: Store, channel: Channel = "mail", except_for: Sequence[str] = ()) -> Notice | None:
    """The notice that has been due longest, leaving out some players'. Of those who ask at once, each gets another."""
    due = next_due(store, channel, except_for)
    if due is None or due > store.clock():
        return None
    with store.write() as tx:
        first = _first_to_take(channel, bool(except_for))
        notice_id = tx.execute(first, {"except_for": except_for, "now": tx.now}).scalar()
        row = tx.execute(_TAKE, {"notice_id": notice_id, "due_at": tx.now + LEASE}).mappings().first()
    return from_row(Notice, row) if row else None


@cache
def _first_due(channel: Channel, excepting: bool) -> Select[Any]:
    waiting = select(NoticeRow.due_at).where(NoticeRow.channel == channel, NoticeRow.due_at.is_not(None))
    if excepting:
        waiting = waiting.where(NoticeRow.player_id.not_in(bindparam("except_for", expanding=True)))
    return waiting.order_by(NoticeRow.due_at).limit(1)


@cache
def _first_to_take(channel: Channel, excepting: bool) -> Select[Any]:
    first = _first_due(channel, excepting).with_only_columns(NoticeRow.id)
    return first.where(NoticeRow.due_at <= bindparam("now")).with_for_update(skip_locked=True)


@contextmanager
def holding(store: Store, notice: Notice) -> Iterator[None]:
    """Keep renewing the lease, however slow the receiver is."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEW_SECONDS):
            try:
                _change(store, notice, due_at=store.clock() + LEASE)
            except SQLAlchemyError:
                log.warning("The claim on notice %s could not be renewed, so it may go out twice.", notice.id)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def put_back(store: Store, notice: Notice, due_at: datetime, error: str) -> None:
    _change(store, notice, due_at=due_at, last_error=error)


def close(store: Store, notice: Notice, ending: Ending, error: str | None = None) -> None:
    with store.write() as tx:
        if ending in ("sent", "dropped") and (kind := KINDS.get(notice.kind)):
            kind.closing(tx, notice, sent=ending == "sent")
        _set_if_mine(tx, notice, state=ending, due_at=None, closed_at=tx.now, last_error=error)


def _change(store: Store, notice: Notice, **values: object) -> None:
    with store.write() as tx:
        _set_if_mine(tx, notice, **values)


def _set_if_mine(tx: Transaction, notice: Notice, **values: object) -> None:
    tx.execute(_IF_MINE, {"notice_id": notice.id, "claim": notice.attempts, **values})
