"""Quotas that must hold across restarts and processes."""

from datetime import timedelta

from sqlalchemy import func, insert, select

from ..refusals.players import Limit, LimitReached
from .ids import new_id
from .store import Transaction
from .tables import tallies

DAY = timedelta(days=1)


def tally(tx: Transaction, what: str) -> int:
    count: int = tx.execute(select(func.count()).where(tallies.c.what == what, tallies.c.until > tx.now)).scalar_one()
    return count


def spend(tx: Transaction, what: str, limit: int, span: timedelta = DAY, item: str | None = None) -> timedelta | None:
    """Count one more, or else say how long it is until there is room. An `item` that is tried again counts once."""
    if item and tx.execute(select(tallies.c.item).where(tallies.c.what == what, tallies.c.item == item)).first():
        return None
    live = select(func.count(), func.min(tallies.c.until)).where(tallies.c.what == what, tallies.c.until > tx.now)
    count, first_end = tx.execute(live).one()
    if count >= limit:
        wait: timedelta = first_end - tx.now
        return wait
    tx.execute(insert(tallies), {"what": what, "item": item or new_id(), "until": tx.now + span})
    return None


def spend_quota(
    tx: Transaction, what: str, most: int, span: timedelta = DAY, item: str | None = None
) -> timedelta | None:
    """Like `spend`, for the quotas that a host lifts with PARCELLUS_RATE_LIMITS=off."""
    return spend(tx, what, most, span, item) if tx.settings.rate_limits else None


def require_quota(tx: Transaction, limit: Limit, what: str, most: int, span: timedelta = DAY) -> None:
    if wait := spend_quota(tx, what, most, span):
        raise LimitReached(limit, most, wait)
