"""Saying yes to an invitation from the address that it went to."""

from dataclasses import replace

from parcellus_engine.rules.actions import Accept

from ...players.newcomers import admit
from ...players.player import Player, owner_of
from ...storage.store import Transaction
from ..seat_tokens import SeatToken
from ..store.card_table import CardTable
from ..submit import Move, submit
from .invitations import hand_over_invitations


def holder_of(tx: Transaction, table: CardTable, seat_token: SeatToken) -> Player | None:
    """None for a newcomer."""
    return table.chairs[seat_token.seat].player or owner_of(tx, seat_token.address)


def accept(
    tx: Transaction,
    table: CardTable,
    seat_token: SeatToken,
    turn: int,
    display_name: str | None,
    *,
    by_mail: bool = False,
) -> tuple[CardTable, Player]:
    """A newcomer becomes a player, named after `display_name`. The turn must be open."""
    player = holder_of(tx, table, seat_token) or admit(tx, seat_token.address, display_name)
    chairs = list(table.chairs)
    chairs[seat_token.seat] = replace(chairs[seat_token.seat], player=player)
    table = submit(tx, replace(table, chairs=tuple(chairs)), seat_token.seat, Move(turn, Accept()), by_mail=by_mail)
    hand_over_invitations(tx, player)
    return table, player
