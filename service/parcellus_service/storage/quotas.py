"""Quotas that must hold across restarts and processes."""

import hashlib
from collections.abc import Collection, Mapping
from datetime import timedelta

from sqlalchemy import bindparam, delete, func, insert, select

from ..addresses import inbox_of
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
_AMONG = (TallyRow.what.in_(bindparam("whats", expanding=True)), TallyRow.until > bindparam("now"))
_EACH = select(TallyRow.what, func.count()).where(*_AMONG).group_by(TallyRow.what)
_ENDS = select(TallyRow.until).where(*_AMONG).order_by(TallyRow.until.desc()).limit(1)
_ITEMS = select(TallyRow.item).where(*_AMONG)


def tally(tx: Transaction, what: str) -> int:
    return tx.execute(select(func.count()).where(TallyRow.what == what, TallyRow.until > tx.now)).scalar_one()


def tallies(tx: Transaction, whats: Collection[str]) -> dict[str, int]:
    found = tx.execute(_EACH, {"whats": list(whats), "now": tx.now})
    return dict.fromkeys(whats, 0) | dict(found.all())


def items_in(tx: Transaction, whats: Collection[str]) -> set[str]:
    return set(tx.execute(_ITEMS, {"whats": list(whats), "now": tx.now}).scalars())


def is_counted(tx: Transaction, what: str, item: str) -> bool:
    return tx.execute(_COUNTED, {"what": what, "item": item}).first() is not None


def count_in(tx: Transaction, whats: Collection[str], item: str) -> None:
    """For a day."""
    tx.execute(_ADD, [{"what": what, "item": item, "until": tx.now + DAY} for what in whats])


def give_back(tx: Transaction, whats: Collection[str], items: Collection[str]) -> None:
    tx.execute(delete(TallyRow).where(TallyRow.what.in_(whats), TallyRow.item.in_(items)))


def take_turns(tx: Transaction, key: str) -> None:
    """Until the transaction ends, so that requests sent together cannot all find the last room in a quota."""
    if not tx.sqlite:
        tx.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(key, 0))))


def spend_all(tx: Transaction, limits: Mapping[str, int], item: str) -> bool:
    """Count one more in each of these daily quotas, or in none if any is full."""
    if any(count >= limits[what] for what, count in tallies(tx, limits).items()):
        return False
    count_in(tx, limits, item)
    return True


def time_until_room(tx: Transaction, what: str, limit: int) -> timedelta | None:
    count, first_end = tx.execute(_LIVE, {"what": what, "now": tx.now}).one()
    if count > limit:
        first_end = tx.execute(_ENDS.offset(limit - 1), {"whats": [what], "now": tx.now}).scalar() or first_end
    wait: timedelta | None = first_end - tx.now if count >= limit else None
    return wait


def spend(tx: Transaction, what: str, limit: int, span: timedelta = DAY, item: str | None = None) -> timedelta | None:
    """Count one more, or else say how long it is until there is room. An `item` that is tried again counts once."""
    if item and is_counted(tx, what, item):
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


def inbox_key(address: str) -> str:
    """Stands for an address in a tally's key, and is the same for all spellings of one inbox."""
    return hashlib.sha256(inbox_of(address).encode(errors="replace")).hexdigest()[:24]
