"""What happens when a clock runs out. Each is decided under the game's lock, so a move that races it wins or loses."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from sqlalchemy import select, update

from parcellus_engine.bots import stand_in
from parcellus_engine.rules import events as ev
from parcellus_engine.rules.actions import Action, Give, Play
from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.course import act, happen
from parcellus_engine.rules.state import Game
from parcellus_engine.rules.view import view

from ...storage.models import GameRow
from ...storage.store import Transaction
from ...storage.wakeups import game_topic
from ..notify import SeatNotice, mail_seat, push_seat, tell_seat
from ..play.chance import CHANCE, shuffle
from ..store import event_log
from ..store.card_table import CardTable
from ..store.saving import save
from ..store.turn_clocks import set_clock
from .allowance import limits_absence
from .deadlines import RATED_PAUSE, TurnClock, idle_lifetime
from .extensions import hold_clock, mail_is_stuck

MISSES_FOR_STAND_IN = 2


class Reminder(SeatNotice):
    name = "reminder"
    of_turn = True


class StillWaiting(SeatNotice):
    """The creator's reminder."""

    name = "still_waiting"

    def is_stale(self, game: Game, seat: int, turn: int | None) -> bool:
        return game.status != "waiting"


@dataclass(frozen=True)
class TimeRanOut(SeatNotice):
    """`move` and `cards` are what the stand-in did."""

    goes_first = True
    move: Literal["give", "play", "pass"] = "pass"
    cards: Cards = ()
    # In their place, the first release stored English words.
    did: str | None = None

    @classmethod
    def after(cls, action: Action) -> Self:
        match action:
            case Give(cards):
                return cls("give", cards)
            case Play(card):
                return cls("play", (card,))
        return cls("pass")


class Missed(TimeRanOut):
    name = "missed"

    def is_stale(self, game: Game, seat: int, turn: int | None) -> bool:
        return game.over or game.seats[seat].stand_in


class SeatTakenOver(TimeRanOut):
    name = "stand_in"

    def is_stale(self, game: Game, seat: int, turn: int | None) -> bool:
        return game.over or game.seats[seat].resigned or not game.seats[seat].stand_in


def run_turn_clock(tx: Transaction, table: CardTable, seat: int) -> None:
    chair = table.chairs[seat]
    if chair.clock is None or chair.clock.due_at > tx.now:
        return
    if away_until := table.held_until(seat):
        # The turn opened just as its player went away.
        if not (limits_absence(table.game) and hold_clock(tx, table, seat, away_until)):
            _move_clock(tx, table, seat, chair.clock.starting_at(away_until, table.game))
    elif mail_is_stuck(tx, table, seat):
        _move_clock(tx, table, seat, chair.clock.starting_at(tx.now, table.game))
    elif chair.clock.deadline > tx.now:
        _move_clock(tx, table, seat, chair.clock.reminded())
        # An address that a player has only claimed gets their invitation and no more.
        if chair.replies_from:
            mail_seat(tx, table, seat, Reminder())
        push_seat(tx, table, seat, Reminder())
    elif table.game.status == "waiting":
        save(tx, table, happen(table.game, ev.GameAbandoned("expired"), shuffle))
    else:
        _miss(tx, table, seat)


def run_game_clock(tx: Transaction, table: CardTable) -> None:
    """The expiry is not touched by moves, which keeps them cheap. It is pushed on here instead."""
    this_game = GameRow.id == table.id
    if not tx.execute(select(GameRow.id).where(this_game, GameRow.expires_at <= tx.now)).first():
        return
    (last,) = event_log.page(tx, table.id, table.game.seq - 1, 1)
    waiting, lifetime = table.game.status == "waiting", idle_lifetime(table.game)
    if waiting and table.waits_until and table.waits_until > tx.now:
        tx.execute(update(GameRow).where(this_game).values(expires_at=table.waits_until))
        tell_seat(tx, table, 0, StillWaiting())
    # An invitation has a clock of its own, which waits for its mail, and the table keeps that mail's word.
    elif waiting and (later := min((it.clock.deadline for it in table.chairs if it.clock), default=tx.now)) > tx.now:
        tx.execute(update(GameRow).where(this_game).values(expires_at=later, waits_until=later))
        tx.wake(game_topic(table.id))
    elif waiting and not all(seat.accepted or seat.invited for seat in table.game.seats):
        save(tx, table, happen(table.game, ev.GameAbandoned("expired"), shuffle))
    elif last.at + lifetime <= tx.now:
        save(tx, table, happen(table.game, ev.GameAbandoned("paused" if lifetime == RATED_PAUSE else "idle"), shuffle))
    else:
        tx.execute(update(GameRow).where(this_game).values(expires_at=last.at + lifetime))


def _move_clock(tx: Transaction, table: CardTable, seat: int, clock: TurnClock) -> None:
    # Under the lock the turn cannot have ended. Left as it is, the clock would be due again at every tick.
    if not set_clock(tx, table, seat, clock):
        raise ValueError("the seat's turn differs from the snapshot")


def _miss(tx: Transaction, table: CardTable, seat: int) -> None:
    chair = replace(table.chairs[seat], misses=table.chairs[seat].misses + 1)
    action = stand_in(view(table.game, seat), CHANCE)
    outcome = happen(table.game, ev.TimedOut(seat), shuffle)
    outcome = outcome.then(act(outcome.game, seat, action, shuffle))
    if chair.misses >= MISSES_FOR_STAND_IN and not outcome.game.over:
        outcome = outcome.then(happen(outcome.game, ev.StandInSeated(seat), shuffle))
    table = save(tx, table, outcome, {seat: chair})
    # The mail at the end of the game tells of a miss that came just before it.
    if not table.game.over:
        tell_seat(tx, table, seat, (SeatTakenOver if table.game.seats[seat].stand_in else Missed).after(action))
