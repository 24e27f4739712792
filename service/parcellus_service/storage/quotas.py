"""Quotas that must hold across restarts and processes."""

from datetime import timedelta

from sqlalchemy import bindparam, func, insert, select

from ..refusals.players import Limit, LimitReached
from .ids import new_id
from .models import TallyRow
from .store import Transaction

DAY = timedelta(days=1)
_COUNTED = select(TallyRow.item).where(TallyRow.what == bindparam("what"), TallyRow.item == bindparam("item"))
_LIVE = select(func.count(), func.min(TallyRow.until)).where(
    TallyRow.what == bindparam("what"), TallyRow.until > bindparam("now")
)
_ADD = insert(TallyRow)


def tally(tx: Transaction, what: str) -> int:
    return tx.execute(select(func.count()).where(TallyRow.what == what, TallyRow.until > tx.now)).scalar_one()


def time_until_room(tx: Transaction, what: str, limit: int) -> timedelta | None:
    count, first_end = tx.execute(_LIVE, {"what": what, "now": tx.now}).one()
    wait: timedelta | None = first_end - tx.now if count >= limit else None
    return wait


def spend(tx: Transaction, what: str, limit: int, span: timedelta = DAY, item: str | None = None) -> timedelta | None:
    """Count one more, or else say how long it is until there is room. An `item` that is tried again counts once."""
    if item and tx.execute(_COUNTED, {"what": what, "item": item}).first():
        return None
    if wait := time_until_room(tx, what, limit):
        return wait
    tx.execute(_ADD, {"what": what, "item": item or new_id(), "until": tx.now + span})
    return None


def spend_quota(
    tx: Transaction, what: str, most: int, span: timedelta = DAY, item: str | None = None
) -> timedelta | None:
    """Like `spend`, for the quotas that a host lifts with PARCELLUS_RATE_LIMITS=off."""
    return spend(tx, what, most, span, item) if tx.settings.rate_limits else None


def require_quota(tx: Transaction, limit: Limit, what: str, most: int, span: timedelta = DAY) -> None:
    if wait := spend_quota(tx, what, most, span):
        raise LimitReached(limit, most, wait)
