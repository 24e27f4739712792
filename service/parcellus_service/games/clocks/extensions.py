"""Giving players back time in which they could not move."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import func, select, update

from ...notices.kinds import KINDS
from ...storage.models import NoticeRow, SeatRow
from ...storage.store import Transaction
from ..notify import SeatNotice, mail_seat
from ..store.card_table import CardTable
from ..store.turn_clocks import of_open_turn, set_allowance, set_clock
from .allowance import limits_absence
from .deadlines import TurnClock, whole_turn
from .shifts import is_shifting

_PROMPT_MAIL = timedelta(seconds=1)


class DeadlineMoved(SeatNotice):
    """An absence was cut short, so the deadline in the last mail is too late."""

    name = "deadline_moved"
    of_turn = True


def hold_clock(tx: Transaction, table: CardTable, seat: int, away_until: datetime | None) -> bool:
    """A turn's first absence gives it its whole time again. Any later one only pauses it.

    Where absences are limited, both come out of the seat's allowance. Returns whether the clock was set.
    """
    clock, allowance = table.chairs[seat].clock, table.chairs[seat].allowance
    if limited := limits_absence(table.game):
        allowance, away_until = allowance.holding(tx.now, away_until), allowance.reach(tx.now, away_until)
    if clock is None or not (away_until or clock.since > tx.now):
        return False
    if clock.since > tx.now:
        held = clock.starting_at(away_until or tx.now, table.game)
    else:
        left, refill = _left_and_refill(tx, table, clock)
        if limited:
            refill = min(refill, allowance.left)
            allowance = replace(allowance, spent=allowance.spent + refill)
        held = replace(clock.starting_at(away_until or tx.now, table.game, left + refill), refilled=True)
    if limited:
        set_allowance(tx, table, seat, allowance)
    too_early = clock.mailed_deadline is not None and held.deadline < clock.mailed_deadline
    if too_early:
        # The new mail does for a reminder that would go with it.
        held = replace(held.reminded() if held.due_at <= tx.now else held, mailed_deadline=None)
    if (was_set := set_clock(tx, table, seat, held)) and too_early:
        mail_seat(tx, table, seat, DeadlineMoved())
    return was_set


def _left_and_refill(tx: Transaction, table: CardTable, clock: TurnClock) -> tuple[timedelta, timedelta]:
    whole, none = whole_turn(table.game) or timedelta(), timedelta()
    # What it has left is not known while an outage is being given back.
    left = whole if is_shifting(tx) else max(clock.deadline - tx.now, none)
    return left, none if clock.refilled else whole - left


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
