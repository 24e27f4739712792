"""Giving players back time in which they could not move."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import BigInteger, case, func, select, type_coerce, update

from ...notices.kinds import KINDS
from ...players.player import Player
from ...storage.models import GameRow, NoticeRow, SeatRow
from ...storage.moments import microseconds
from ...storage.store import Transaction
from ..notify import SeatNotice, mail_seat
from ..store.card_table import CardTable
from ..store.listing import tables_to_move_at
from ..store.turn_clocks import of_open_turn, set_clock
from .deadlines import SHORTEST_REMINDED_TURN, whole_turn

# After an outage of a few minutes, other mail servers may take this long to try a waiting reply again.
REDELIVERY = timedelta(hours=1)
_LONG_OUTAGE = timedelta(minutes=5)
_PROMPT_MAIL = timedelta(seconds=1)


class DeadlineMoved(SeatNotice):
    """An absence was cut short, so the deadline in the last mail is too late."""

    name = "deadline_moved"
    of_turn = True


def hold_clocks(tx: Transaction, player: Player) -> None:
    """After a change of `away_until`. Invitations are not held."""
    for table in tables_to_move_at(tx, player.id):
        if table.game.status == "playing":
            hold_clock(tx, table, table.seat_of(player.id), player.away_at(tx.now))


def hold_clock(tx: Transaction, table: CardTable, seat: int, away_until: datetime | None) -> None:
    """A turn's first absence gives it its whole time again. Any later one only pauses it."""
    clock = table.chairs[seat].clock
    if clock is None or not (away_until or clock.since > tx.now):
        return
    if clock.since > tx.now:
        held = clock.starting_at(away_until or tx.now, table.game)
    else:
        span = max(clock.deadline - tx.now, timedelta()) if clock.refilled else whole_turn(table.game)
        held = replace(clock.starting_at(away_until or tx.now, table.game, span), refilled=True)
    too_early = clock.mailed_deadline is not None and held.deadline < clock.mailed_deadline
    if too_early:
        # The new mail does for a reminder that would go with it.
        held = replace(held.reminded() if held.due_at <= tx.now else held, mailed_deadline=None)
    if set_clock(tx, table, seat, held) and too_early:
        mail_seat(tx, table, seat, DeadlineMoved())


def note_deadline_mailed(tx: Transaction, table: CardTable, seat: int) -> None:
    """A clock that is running can only gain time, so only one that is held needs this."""
    if (clock := table.chairs[seat].clock) and clock.since > tx.now:
        tx.execute(update(SeatRow).where(*of_open_turn(table, seat)).values(mailed_deadline=clock.deadline))


def mail_is_stuck(tx: Transaction, table: CardTable, seat: int) -> bool:
    holding = [name for name, kind in KINDS.items() if kind.holds_clock]
    this_turn = (NoticeRow.game_id == table.id, NoticeRow.seat == seat, NoticeRow.turn == table.game.turns[seat])
    unsent = (NoticeRow.due_at.is_not(None), NoticeRow.channel == "mail", NoticeRow.kind.in_(holding))
    not_held = NoticeRow.created_at <= tx.now
    oldest = tx.execute(select(func.min(NoticeRow.created_at)).where(*this_turn, *unsent, not_held)).scalar()
    clock = table.chairs[seat].clock
    return oldest is not None and clock is not None and clock.waits_for_mail_of(oldest)


def make_up_for_mail(tx: Transaction, table: CardTable, seat: int, queued_at: datetime) -> bool:
    """A turn whose mail goes out late starts now, so retries do not add up. Returns whether the deadline moved.

    A held mail's `queued_at` is the end of its hold, so the hold itself is not lateness.
    """
    clock = table.chairs[seat].clock
    if clock is None or tx.now - max(queued_at, clock.since) < _PROMPT_MAIL or not clock.waits_for_mail_of(queued_at):
        return False
    return set_clock(tx, table, seat, clock.starting_at(tx.now, table.game))


def make_up_for_outage(tx: Transaction, began: datetime) -> None:
    """Every clock gets back the part of the outage in which it ran."""
    start, now = microseconds(began), microseconds(tx.now)
    # Games first and seats second, as a move locks them, or the two could deadlock.
    later = {it: type_coerce(it, BigInteger) + (now - start) for it in (GameRow.expires_at, GameRow.waits_until)}
    tx.execute(update(GameRow).where(GameRow.expires_at.is_not(None)).values(later))
    since, deadline, due_at = (type_coerce(it, BigInteger) for it in (SeatRow.since, SeatRow.deadline, SeatRow.due_at))
    lost = now - case((since > start, since), else_=start)
    if tx.now - began >= _LONG_OUTAGE:
        slow_game = deadline - since >= SHORTEST_REMINDED_TURN // timedelta(microseconds=1)
        for_redelivery = microseconds(tx.now + REDELIVERY) - deadline
        lost = case((slow_game & (for_redelivery > lost), for_redelivery), else_=lost)
    running = update(SeatRow).where(SeatRow.due_at.is_not(None), SeatRow.since < tx.now)
    tx.execute(running.values(since=since + lost, deadline=deadline + lost, due_at=due_at + lost))
