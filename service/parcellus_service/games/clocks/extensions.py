"""Giving players back time in which they could not move."""

from datetime import datetime, timedelta

from sqlalchemy import BigInteger, case, select, type_coerce, update

from ...notices.kinds import KINDS
from ...players.player import Player
from ...storage.models import GameRow, NoticeRow, SeatRow
from ...storage.moments import microseconds
from ...storage.store import Transaction
from ..store.card_table import CardTable
from ..store.listing import tables_to_move_at
from .deadlines import SHORTEST_REMINDED_TURN, TurnClock, clock_columns

# After an outage of a few minutes, other mail servers may take this long to try a waiting reply again.
REDELIVERY = timedelta(hours=1)
_LONG_OUTAGE = timedelta(minutes=5)
_PROMPT_MAIL = timedelta(seconds=1)


def set_clock(tx: Transaction, table: CardTable, seat: int, clock: TurnClock) -> bool:
    """Does nothing and returns False if the turn has ended meanwhile, so the game need not be locked."""
    this_turn = (SeatRow.game_id == table.id, SeatRow.seat == seat, SeatRow.turn == table.game.turns[seat])
    return bool(tx.execute(update(SeatRow).where(*this_turn).values(clock_columns(clock))).rowcount)


def hold_clocks(tx: Transaction, player: Player) -> None:
    """After a change of `away_until`. Coming back early leaves a whole turn. Invitations are not held."""
    for table in tables_to_move_at(tx, player.id):
        clock = table.chairs[seat := table.seat_of(player.id)].clock
        away_until = player.away_at(tx.now)
        if clock and table.game.status == "playing" and (away_until or clock.since > tx.now):
            set_clock(tx, table, seat, clock.starting_at(away_until or tx.now))


def mail_is_stuck(tx: Transaction, table: CardTable, seat: int) -> bool:
    holding = [name for name, kind in KINDS.items() if kind.holds_clock]
    this_turn = (NoticeRow.game_id == table.id, NoticeRow.seat == seat, NoticeRow.turn == table.game.turns[seat])
    unsent = (NoticeRow.due_at.is_not(None), NoticeRow.channel == "mail", NoticeRow.kind.in_(holding))
    not_held = NoticeRow.created_at <= tx.now
    return tx.execute(select(NoticeRow.id).where(*this_turn, *unsent, not_held).limit(1)).first() is not None


def make_up_for_mail(tx: Transaction, table: CardTable, seat: int, queued_at: datetime) -> bool:
    """A turn whose mail goes out late starts now, so retries do not add up. Returns whether the deadline moved.

    A held mail's `queued_at` is the end of its hold, so the hold itself is not lateness.
    """
    clock = table.chairs[seat].clock
    if clock is None or tx.now - max(queued_at, clock.since) < _PROMPT_MAIL:
        return False
    return set_clock(tx, table, seat, clock.starting_at(tx.now))


def make_up_for_outage(tx: Transaction, began: datetime) -> None:
    """Every clock gets back the part of the outage in which it ran."""
    start, now = microseconds(began), microseconds(tx.now)
    # Games first and seats second, as a move locks them, or the two could deadlock.
    expires_at = type_coerce(GameRow.expires_at, BigInteger)
    tx.execute(update(GameRow).where(GameRow.expires_at.is_not(None)).values(expires_at=expires_at + (now - start)))
    since, deadline, due_at = (type_coerce(it, BigInteger) for it in (SeatRow.since, SeatRow.deadline, SeatRow.due_at))
    lost = now - case((since > start, since), else_=start)
    if tx.now - began >= _LONG_OUTAGE:
        slow_game = deadline - since >= SHORTEST_REMINDED_TURN // timedelta(microseconds=1)
        for_redelivery = microseconds(tx.now + REDELIVERY) - deadline
        lost = case((slow_game & (for_redelivery > lost), for_redelivery), else_=lost)
    running = update(SeatRow).where(SeatRow.due_at.is_not(None), SeatRow.since < tx.now)
    tx.execute(running.values(since=since + lost, deadline=deadline + lost, due_at=due_at + lost))
