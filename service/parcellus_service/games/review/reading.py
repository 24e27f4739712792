"""A seat's review: asking for it, and reading it once it is there."""

from datetime import timedelta

import msgspec
from sqlalchemy import ColumnElement, delete, func, insert, select

from parcellus_engine.review import is_rough

from ...players.player import hold_player
from ...refusals.players import LimitReached, PlayerGone
from ...refusals.reviews import ReviewFailed, ReviewTooEarly
from ...storage.models import ReviewRow
from ...storage.quotas import take_turns
from ...storage.store import Store, Transaction
from ...storage.wakeups import REVIEWS
from ..store.card_table import CardTable
from .decisions import Chooser, Decision

RETRY_SECONDS = 1
# For each player. Asking for one more forgets their oldest, which is worked out again if they come back to it.
MOST_KEPT = 200
MOST_WAITING = 20
MOST_LISTED = 3
_DECISIONS = msgspec.json.Decoder(list[Decision])


class Review(msgspec.Struct, frozen=True):
    seat: int
    won: bool | None
    rough: bool
    costliest: list[int]
    decisions: list[Decision]


def ask_for_review(store: Store, table: CardTable, seat: int) -> Review | None:
    """None while it is being worked out. Asking again writes nothing."""
    if not table.game.over:
        raise ReviewTooEarly
    if table.game.deal is None:
        return _review(table, seat, [])
    with store.read() as tx:
        row = tx.execute(select(ReviewRow.decisions, ReviewRow.due_at).where(*_of(table, seat))).first()
    if row is None:
        with store.write() as tx:
            _queue(tx, table, seat)
    elif row.decisions is not None:
        return _review(table, seat, _DECISIONS.decode(row.decisions))
    elif row.due_at is None:
        raise ReviewFailed
    return None


def stored_review(tx: Transaction, table: CardTable, seat: int) -> Review | None:
    """Without asking for it."""
    stored = tx.execute(select(ReviewRow.decisions).where(*_of(table, seat))).scalar()
    return None if stored is None else _review(table, seat, _DECISIONS.decode(stored))


def mistakes_by(chooser: Chooser, decisions: list[Decision]) -> list[Decision]:
    """Worst first."""
    return sorted((it for it in decisions if it.mistake and it.by == chooser), key=lambda it: -it.loss)


def _of(table: CardTable, seat: int) -> tuple[ColumnElement[bool], ...]:
    return ReviewRow.game_id == table.id, ReviewRow.seat == seat


def _review(table: CardTable, seat: int, decisions: list[Decision]) -> Review:
    costliest = [it.seq for it in mistakes_by("you", decisions)[:MOST_LISTED]]
    won = None if table.game.winner is None else table.game.winner == seat
    return Review(seat, won, is_rough(table.game.rules), costliest, decisions)


def _queue(tx: Transaction, table: CardTable, seat: int) -> None:
    player = table.chairs[seat].player
    if player is None or not hold_player(tx, player.id):
        raise PlayerGone
    take_turns(tx, f"reviews:{player.id}")
    if tx.execute(select(ReviewRow.seat).where(*_of(table, seat))).first():
        return
    theirs = ReviewRow.player_id == player.id
    waiting = tx.execute(select(func.count()).where(theirs, ReviewRow.due_at.is_not(None))).scalar_one()
    if waiting >= MOST_WAITING and tx.settings.rate_limits:
        raise LimitReached("reviews_waiting", MOST_WAITING, timedelta(seconds=5))
    newest_first = select(ReviewRow.asked_at).where(theirs).order_by(ReviewRow.asked_at.desc())
    if too_old := tx.execute(newest_first.offset(MOST_KEPT - 1).limit(1)).scalar():
        tx.execute(delete(ReviewRow).where(theirs, ReviewRow.asked_at <= too_old, ReviewRow.due_at.is_(None)))
    row = {"game_id": table.id, "seat": seat, "player_id": player.id, "asked_at": tx.now, "due_at": tx.now}
    tx.execute(insert(ReviewRow), {**row, "attempts": 0})
    tx.wake(REVIEWS)
