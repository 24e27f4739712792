"""Which review is taken up next. Players take turns, however many each has asked for."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from sqlalchemy import select, update

from ...storage.models import ReviewRow
from ...storage.store import Store, Transaction
from .decisions import Decision

LEASE = timedelta(seconds=30)
MOST_ATTEMPTS = 3
_AFTER_A_FAILURE = timedelta(seconds=5)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Claim:
    """A review that is this node's `until` then."""

    game_id: str
    seat: int
    player_id: str
    attempt: int
    until: datetime


class ReviewQueue:
    """One node's way round the players who wait, in order of their ids."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._served = ""

    def claim(self, but_for: Collection[str] = ()) -> Claim | None:
        """The oldest review of the next player, leaving out these players."""
        with self._store.read() as tx:
            if self._next(tx, but_for, lock=False) is None:
                return None
        with self._store.write() as tx:
            if (row := self._next(tx, but_for, lock=True)) is None:
                return None
            self._served = row.player_id
            its_row = update(ReviewRow).filter_by(game_id=row.game_id, seat=row.seat)
            # Counted as they begin, so that one which brings its node down is given up too.
            if row.attempts < MOST_ATTEMPTS:
                tx.execute(its_row.values(due_at=tx.now + LEASE, attempts=row.attempts + 1))
                return Claim(row.game_id, row.seat, row.player_id, row.attempts + 1, tx.now + LEASE)
            tx.execute(its_row.values(due_at=None))
        log.error("A review of game %s was given up, since it was cut off %d times.", row.game_id, row.attempts)
        return None

    def keep(self, claim: Claim) -> bool:
        """Renew its lease in good time. False if it has gone to another node, or has been erased."""
        now = self._store.clock()
        if LEASE / 2 < claim.until - now <= LEASE:
            return True
        claim.until = now + LEASE
        return self._change(claim, due_at=claim.until)

    def finish(self, claim: Claim, decisions: list[Decision], edition: str) -> None:
        self._change(claim, due_at=None, decisions=msgspec.json.encode(decisions).decode(), edition=edition)

    def fail(self, claim: Claim, why: str) -> None:
        again = claim.attempt < MOST_ATTEMPTS
        log.error("A review of game %s failed, and %s: %s", claim.game_id, "waits" if again else "is given up", why)
        self._change(claim, due_at=self._store.clock() + _AFTER_A_FAILURE if again else None)

    def _next(self, tx: Transaction, but_for: Collection[str], *, lock: bool) -> Any:
        waiting = (
            select(ReviewRow.game_id, ReviewRow.seat, ReviewRow.player_id, ReviewRow.attempts)
            .where(ReviewRow.due_at <= tx.now, ReviewRow.player_id.not_in(but_for))
            .order_by(ReviewRow.player_id, ReviewRow.due_at)
            .limit(1)
        )
        if not lock:
            return tx.execute(waiting).first()
        waiting = waiting.with_for_update(skip_locked=True)
        return tx.execute(waiting.where(ReviewRow.player_id > self._served)).first() or tx.execute(waiting).first()

    def _change(self, claim: Claim, **values: Any) -> bool:
        still_ours = update(ReviewRow).filter_by(game_id=claim.game_id, seat=claim.seat, attempts=claim.attempt)
        with self._store.write() as tx:
            return bool(tx.execute(still_ours.where(ReviewRow.due_at.is_not(None)).values(values)).rowcount)
