"""After the clock was set back, no lease, hold, pause, quota or code lasts longer than it would have."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, get_args

from sqlalchemy import BigInteger, ColumnElement, case, literal, literal_column, select, type_coerce, update
from sqlalchemy.orm import InstrumentedAttribute

from ...notices.claims import LEASE
from ...notices.outbox import FIRST_LANE, NO_LANE, SECOND_LANE, Channel
from ...storage.models import CodeRow, MailboxRow, NoticeRow, ReviewRow, SeatRow, TallyRow, WebhookRow
from ...storage.moments import microseconds
from ...storage.store import Transaction
from .giving_back import Shift

_ROWS_AT_ONCE = 200
# Written out, since SQLite uses a partial index only for a condition that it can see.
_IN_NO_LANE, _IN_A_LANE = NoticeRow.lane == literal_column(str(NO_LANE)), NoticeRow.lane > literal_column(str(NO_LANE))

Column = InstrumentedAttribute[Any]
# Does one batch after the place that it is given. Returns the new place, or None if it is finished.
Step = Callable[[Transaction, Shift, str], str | None]


def earlier(column: Column, shift: Shift, not_before: datetime) -> ColumnElement[int]:
    moment, floor = type_coerce(column, BigInteger), literal(microseconds(not_before), BigInteger)
    moved = moment - literal(microseconds(shift.began) - microseconds(shift.ended), BigInteger)
    return case((moment <= floor, moment), (moved < floor, floor), else_=moved)


def _shorten(
    columns: tuple[Column, ...], only: tuple[ColumnElement[bool], ...], tx: Transaction, shift: Shift, done_to: str
) -> str | None:
    """In order of the first column. Its values only fall, so none is met twice."""
    moment = type_coerce(columns[0], BigInteger)
    rest = (moment > int(done_to or microseconds(shift.ended)), *only)
    last = tx.execute(select(moment).where(*rest).order_by(columns[0]).offset(_ROWS_AT_ONCE).limit(1)).scalar()
    batch = update(columns[0].class_).where(*rest, *([] if last is None else [moment <= last]))
    tx.execute(batch.values({column: earlier(column, shift, shift.ended) for column in columns}))
    return None if last is None else str(last)


def _shorten_in_lane(channel: Channel, lane: int, tx: Transaction, shift: Shift, done_to: str) -> str | None:
    """These are due or leased. One that is being sent keeps a lease, or it would go twice."""
    rest = (NoticeRow.channel == channel, NoticeRow.due_at.is_not(None), _IN_A_LANE, NoticeRow.lane == lane)
    addresses = select(NoticeRow.address).where(*rest, NoticeRow.address > done_to).order_by(NoticeRow.address)
    last = tx.execute(addresses.offset(_ROWS_AT_ONCE).limit(1)).scalar()
    batch = update(NoticeRow).where(*rest, NoticeRow.address > done_to, NoticeRow.due_at > shift.ended)
    leased, free = (earlier(NoticeRow.due_at, shift, it) for it in (tx.now + LEASE, shift.ended))
    changes = {
        "due_at": case((NoticeRow.attempts > 0, leased), else_=free),
        "created_at": earlier(NoticeRow.created_at, shift, shift.ended),
    }
    tx.execute((batch if last is None else batch.where(NoticeRow.address <= last)).values(changes))
    return last


def _of_channel(channel: Channel) -> list[Step]:
    """Those in no lane first, since they may pass into one meanwhile."""
    later = (NoticeRow.channel == channel, NoticeRow.due_at.is_not(None), _IN_NO_LANE)
    in_lanes = (partial(_shorten_in_lane, channel, lane) for lane in (FIRST_LANE, SECOND_LANE))
    return [partial(_shorten, (NoticeRow.due_at, NoticeRow.created_at), later), *in_lanes]


# What someone may be waiting for comes first.
SHORTENINGS: tuple[Step, ...] = (
    *(partial(_shorten, (it,), ()) for it in (CodeRow.expires_at, SeatRow.think_at, WebhookRow.not_before)),
    *(step for channel in get_args(Channel) for step in _of_channel(channel)),
    *(partial(_shorten, (it,), ()) for it in (TallyRow.until, MailboxRow.confirmed_at)),
)
shorten_reviews: Step = partial(_shorten, (ReviewRow.due_at,), ())
