"""Who is told of a change in a game."""

from collections.abc import Sequence

from parcellus_engine.rules.events import Declined, Event, GameAbandoned, Resigned

from ..notices import outbox
from ..storage.store import Transaction
from ..storage.wakeups import HOUSE, player_topic
from .store.card_table import CardTable
from .store.listing import tables_to_move_at


def notify(tx: Transaction, before: CardTable | None, after: CardTable, events: Sequence[Event]) -> None:
    for seat, chair in enumerate(after.chairs):
        if after.game.turns[seat] not in (None, before.game.turns[seat] if before else None):
            if chair.player:
                tx.wake(player_topic(chair.player.id))
            elif after.game.seats[seat].house:
                tx.wake(HOUSE)
            mail_turn(tx, after, seat)
            _call_webhook(tx, after, seat, "turn")
        elif after.game.over and not _ended_by(seat, events):
            mail_seat(tx, after, seat, "game_over")
        if after.game.over:
            _call_webhook(tx, after, seat, "game_over")


def mail_turn(tx: Transaction, table: CardTable, seat: int) -> None:
    mail_seat(tx, table, seat, "invitation" if table.game.status == "waiting" else "turn")


def mail_open_turns(tx: Transaction, player_id: str) -> None:
    """For a player whom mail can now reach, and who may have missed it."""
    for table in tables_to_move_at(tx, player_id):
        mail_turn(tx, table, table.seat_of(player_id))


def call_webhook_for_open_turns(tx: Transaction, player_id: str) -> None:
    """For a webhook that has just been set."""
    for table in tables_to_move_at(tx, player_id):
        _call_webhook(tx, table, table.seat_of(player_id), "turn")


def mail_seat(tx: Transaction, table: CardTable, seat: int, kind: outbox.Kind, **details: str) -> None:
    if address := table.address_for(seat):
        player = table.chairs[seat].player
        turn = table.game.turns[seat] if kind in ("invitation", "turn", "reminder") else None
        outbox.queue(
            tx, kind, address, player.id if player else None, game_id=table.id, seat=seat, turn=turn, details=details
        )


def _call_webhook(tx: Transaction, table: CardTable, seat: int, kind: outbox.Kind) -> None:
    if (player := table.chairs[seat].player) and (hook := player.live_webhook) and not player.blocked:
        turn = table.game.turns[seat]
        outbox.queue(tx, kind, hook, player.id, channel="webhook", game_id=table.id, seat=seat, turn=turn)


def _ended_by(seat: int, events: Sequence[Event]) -> bool:
    """Whoever stopped the game needs no mail about that."""
    called_off = events[-1] == GameAbandoned("called_off") and seat == 0
    return called_off or (isinstance(events[-1], GameAbandoned) and events[0] in (Declined(seat), Resigned(seat)))
