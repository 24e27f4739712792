"""Clearing out rows that have served their purpose. Games and their logs are kept for good."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, exists, literal_column, select, tuple_, update

from ..storage.models import (
    Base,
    CodeRow,
    GameRow,
    IdempotencyKeyRow,
    NoticeRow,
    SeatRow,
    SeatTokenRow,
    SentMailRow,
    TalkReceiptRow,
    TallyRow,
)
from ..storage.store import Store

DELIVERED_KEPT = timedelta(days=30)
FAILED_KEPT = timedelta(days=90)
# A late reply to an old turn gets an answer for this long.
TICKETS_KEPT = timedelta(days=120)
# After the end of the game that it made.
KEYS_KEPT = timedelta(days=30)
_EVERY = timedelta(hours=1)
_BATCH = 500


class Sweeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._next = store.clock()

    def sweep(self) -> datetime:
        """A batch of each kind at a time, so that moves are not kept waiting."""
        now = self._store.clock()
        if now >= self._next and not sum(self._clear(model, *old) for model, *old in _outdated(now)):
            with self._store.write() as tx:
                # The address of someone who never took their seat. Its creator sees it go whoever's it is.
                untaken = (SeatRow.invited.is_not(None), SeatRow.status == "abandoned")
                old = update(SeatRow).where(*untaken, SeatRow.shelved_at < now - DELIVERED_KEPT)
                tx.execute(old.where(SeatRow.invited_as.is_not(None)).values(invited_as=None))
                tx.execute(old.where(SeatRow.player_id.is_(None)).values(invited=None))
            self._next = now + _EVERY
        return self._next

    def _clear(self, model: type[Base], *conditions: ColumnElement[bool]) -> bool:
        """Returns whether there may be more."""
        key = list(model.__table__.primary_key)
        with self._store.write() as tx:
            some = select(*key).where(*conditions).limit(_BATCH).correlate(None)
            return tx.execute(delete(model).where(tuple_(*key).in_(some))).rowcount == _BATCH


def _outdated(now: datetime) -> list[tuple[type[Base], *tuple[ColumnElement[bool], ...]]]:
    its_turn = (
        SeatRow.game_id == SeatTokenRow.game_id,
        SeatRow.seat == SeatTokenRow.seat,
        SeatRow.turn == SeatTokenRow.turn,
    )
    # Written out, since SQLite uses a partial index only for a condition that it can see.
    of_a_turn = SeatTokenRow.turn > literal_column("0")
    long_over = (GameRow.id == IdempotencyKeyRow.game_id, GameRow.finished_at < now - KEYS_KEPT)
    return [
        (NoticeRow, NoticeRow.state.in_(("sent", "dropped")), NoticeRow.closed_at < now - DELIVERED_KEPT),
        (NoticeRow, NoticeRow.state.in_(("refused", "set_aside")), NoticeRow.closed_at < now - FAILED_KEPT),
        (CodeRow, CodeRow.expires_at < now),
        (IdempotencyKeyRow, exists().where(*long_over)),
        (TalkReceiptRow, TalkReceiptRow.created_at < now - DELIVERED_KEPT),
        (SentMailRow, SentMailRow.created_at < now - TICKETS_KEPT),
        (TallyRow, TallyRow.until < now),
        (SeatTokenRow, of_a_turn, SeatTokenRow.created_at < now - TICKETS_KEPT, ~exists().where(*its_turn)),
    ]
