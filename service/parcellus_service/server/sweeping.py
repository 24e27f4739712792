"""Clearing out rows that have served their purpose. Games and their logs are kept for good."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Delete, Update, bindparam, delete, exists, literal_column, select, tuple_, update

from ..clubs import invitations
from ..lanes import Lane
from ..storage.models import (
    Base,
    ClubInvitationRow,
    ClubTokenRow,
    CodeRow,
    GameRow,
    IdempotencyKeyRow,
    NoticeRow,
    ReviewRow,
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
# A review that was given up can then be asked for afresh.
FAILED_REVIEWS_KEPT = timedelta(days=1)
_EVERY = timedelta(hours=1)
# Takes about as long as a move.
_BATCH = 100
_FORGET_KEY = delete(IdempotencyKeyRow).filter_by(player_id=bindparam("player"), key=bindparam("old"))

Outdated = tuple[type[Base], *tuple[ColumnElement[bool], ...]]


class Sweeper:
    """`trusts_date` says whether to clear what a player would miss if the clock had been set forward by mistake."""

    def __init__(self, store: Store, trusts_date: Callable[[], bool] = lambda: True) -> None:
        self._store = store
        self._trusts_date = trusts_date
        self._swept_at: datetime | None = None

    def sweep(self) -> datetime:
        """In batches that give way to moves. Returns when to sweep next."""
        now, lane = self._store.clock(), Lane()
        if self._swept_at is None or abs(now - self._swept_at) >= _EVERY:
            batches, finished = self._batches(now), False
            while not (finished or self._store.wakeups.closed):
                with lane.turn("sweeping"):
                    finished = next(batches, "finished") is not None
            self._swept_at = now
        return self._swept_at + _EVERY

    def _batches(self, now: datetime) -> Iterator[None]:
        """Each step does one."""
        for model, *old in _outdated(now):
            yield from self._change(model, delete(model), *old)
        # The address of someone who never took their seat. Its creator sees it go whoever's it is.
        untaken = (
            SeatRow.invited.is_not(None),
            SeatRow.status == "abandoned",
            SeatRow.shelved_at < now - DELIVERED_KEPT,
        )
        for column, only in (
            ("invited_as", SeatRow.invited_as.is_not(None)),
            ("invited", SeatRow.player_id.is_(None)),
        ):
            yield from self._change(SeatRow, update(SeatRow).values({column: None}), *untaken, only)
        if self._trusts_date():
            for model, *old in _no_longer_answered(now):
                yield from self._change(model, delete(model), *old)
            yield from self._clear_keys(now)

    def _change(self, model: type[Base], statement: Delete | Update, *old: ColumnElement[bool]) -> Iterator[None]:
        key = list(model.__table__.primary_key)
        some = statement.where(tuple_(*key).in_(select(*key).where(*old).limit(_BATCH).correlate(None)))
        changed = _BATCH
        while changed == _BATCH:
            with self._store.write() as tx:
                changed = tx.execute(some).rowcount
            yield

    def _clear_keys(self, now: datetime) -> Iterator[None]:
        """No index has their age, so a batch is so many that are looked at, and not so many that are found."""
        columns = (IdempotencyKeyRow.player_id, IdempotencyKeyRow.key)
        first = select(*columns, GameRow.finished_at).join(GameRow, GameRow.id == IdempotencyKeyRow.game_id)
        query = first = first.order_by(*columns).limit(_BATCH)
        while True:
            with self._store.read() as tx:
                rows = tx.execute(query).all()
            if old := [(it.player_id, it.key) for it in rows if it.finished_at and it.finished_at < now - KEYS_KEPT]:
                with self._store.write() as tx:
                    tx.execute(_FORGET_KEY, [{"player": player, "old": key} for player, key in old])
            if len(rows) < _BATCH:
                return
            query = first.where(tuple_(*columns) > (rows[-1].player_id, rows[-1].key))
            yield


def _outdated(now: datetime) -> list[Outdated]:
    given_up = (ReviewRow.edition.is_(None), ReviewRow.due_at.is_(None))
    return [
        (NoticeRow, NoticeRow.state.in_(("sent", "dropped")), NoticeRow.closed_at < now - DELIVERED_KEPT),
        (NoticeRow, NoticeRow.state.in_(("refused", "set_aside")), NoticeRow.closed_at < now - FAILED_KEPT),
        (CodeRow, CodeRow.expires_at < now),
        (TalkReceiptRow, TalkReceiptRow.created_at < now - DELIVERED_KEPT),
        (TallyRow, TallyRow.until < now),
        (ReviewRow, *given_up, ReviewRow.asked_at < now - FAILED_REVIEWS_KEPT),
    ]


def _no_longer_answered(now: datetime) -> list[Outdated]:
    its_turn = (
        SeatRow.game_id == SeatTokenRow.game_id,
        SeatRow.seat == SeatTokenRow.seat,
        SeatRow.turn == SeatTokenRow.turn,
    )
    # Written out, since SQLite uses a partial index only for a condition that it can see.
    of_a_turn = SeatTokenRow.turn > literal_column("0")
    return [
        (ClubInvitationRow, ClubInvitationRow.invited_at < now - invitations.LIFETIME - DELIVERED_KEPT),
        (ClubTokenRow, ClubTokenRow.created_at < now - TICKETS_KEPT),
        (SentMailRow, SentMailRow.created_at < now - TICKETS_KEPT),
        (SeatTokenRow, of_a_turn, SeatTokenRow.created_at < now - TICKETS_KEPT, ~exists().where(*its_turn)),
    ]
