"""Saying yes to an invitation from the address that it went to."""

from dataclasses import replace

from parcellus_engine.rules.actions import Accept

from ...players.newcomers import admit
from ...players.player import Player, owner_of
from ...storage.store import Transaction
from ..seat_tokens import Ticket
from ..store.card_table import Table
from ..submit import Move, submit
from .invitations import hand_over_invitations


def holder_of(tx: Transaction, table: Table, ticket: Ticket) -> Player | None:
    """None for a newcomer."""
    return table.chairs[ticket.seat].player or owner_of(tx, ticket.address)


def accept(tx: Transaction, table: Table, ticket: Ticket, turn: int, display_name: str | None) -> tuple[Table, Player]:
    """A newcomer becomes a player, named after `display_name`. The turn must be open."""
    player = holder_of(tx, table, ticket) or admit(tx, ticket.address, display_name)
    chairs = list(table.chairs)
    chairs[ticket.seat] = replace(chairs[ticket.seat], player=player)
    table = submit(tx, replace(table, chairs=tuple(chairs)), ticket.seat, Move(turn, Accept()))
    hand_over_invitations(tx, player)
    return table, player
