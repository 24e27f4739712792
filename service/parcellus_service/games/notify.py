"""Who is told of a change in a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from parcellus_engine.rules.events import Declined, Event, GameAbandoned, Resigned
from parcellus_engine.rules.state import Game

from ..notices import outbox
from ..notices.kinds import NoticeKind
from ..storage.store import Transaction
from ..storage.wakeups import HOUSE, player_topic
from .clocks.mail_hold import held_until
from .store.card_table import CardTable
from .store.listing import tables_to_move_at


@dataclass(frozen=True)
class SeatNotice(NoticeKind):
    """A notice to one seat of a game."""

    # It stands for the seat's open turn: a reply to it can move, and it is dropped once that turn is over.
    of_turn: ClassVar[bool] = False

    def is_stale(self, game: Game, seat: int, turn: int | None) -> bool:
        return self.of_turn and game.turns[seat] != turn


class Invitation(SeatNotice):
    name = "invitation"
    of_turn = holds_clock = unasked = True


class YourTurn(SeatNotice):
    name = "turn"
    of_turn = holds_clock = True


class GameEnded(SeatNotice):
    name = "game_over"


def notify(tx: Transaction, before: CardTable | None, after: CardTable, events: Sequence[Event]) -> None:
    for seat, chair in enumerate(after.chairs):
        if after.game.turns[seat] not in (None, before.game.turns[seat] if before else None):
            if chair.player:
                tx.wake(player_topic(chair.player.id))
            elif after.game.seats[seat].house:
                tx.wake(HOUSE)
            mail_turn(tx, after, seat)
            _call_webhook(tx, after, seat, YourTurn())
        elif after.game.over and not _ended_by(seat, events):
            mail_seat(tx, after, seat, GameEnded())
        if after.game.over:
            _call_webhook(tx, after, seat, GameEnded())


def mail_turn(tx: Transaction, table: CardTable, seat: int) -> None:
    if table.game.status == "waiting":
        mail_seat(tx, table, seat, Invitation())
    else:
        mail_seat(tx, table, seat, YourTurn(), not_before=held_until(tx, table, seat))


def mail_open_turns(tx: Transaction, player_id: str) -> None:
    """For a player whom mail can now reach, and who may have missed it."""
    for table in tables_to_move_at(tx, player_id):
        mail_turn(tx, table, table.seat_of(player_id))


def call_webhook_for_open_turns(tx: Transaction, player_id: str) -> None:
    """For a webhook that has just been set."""
    for table in tables_to_move_at(tx, player_id):
        _call_webhook(tx, table, table.seat_of(player_id), YourTurn())


def mail_seat(
    tx: Transaction, table: CardTable, seat: int, details: SeatNotice, not_before: datetime | None = None
) -> None:
    if address := table.address_for(seat):
        player = table.chairs[seat].player
        turn = table.game.turns[seat] if details.of_turn else None
        player_id = player.id if player else None
        outbox.queue(tx, details, address, player_id, game_id=table.id, seat=seat, turn=turn, not_before=not_before)


def _call_webhook(tx: Transaction, table: CardTable, seat: int, details: SeatNotice) -> None:
    player = table.chairs[seat].player
    if player and (hook := player.live_webhook) and not player.blocked and not table.hides(seat):
        turn = table.game.turns[seat]
        outbox.queue(tx, details, hook, player.id, channel="webhook", game_id=table.id, seat=seat, turn=turn)


def _ended_by(seat: int, events: Sequence[Event]) -> bool:
    """Whoever stopped the game needs no mail about that."""
    called_off = events[-1] == GameAbandoned("called_off") and seat == 0
    return called_off or (isinstance(events[-1], GameAbandoned) and events[0] in (Declined(seat), Resigned(seat)))
