"""Playing again with the same players and rules."""

from sqlalchemy import update

from parcellus_engine.rules.actions import Accept
from parcellus_engine.rules.state import Seat

from ...refusals.games import NoRematch, RematchTooEarly
from ...storage.models import GameRow
from ...storage.store import Transaction
from ..store.card_table import CardTable, Chair, lock_table
from ..submit import Move, submit
from .creation import Proposal, start_game


def rematch(tx: Transaction, table: CardTable, seat: int) -> CardTable:
    """The first to ask makes the game and invites the others. For them, asking too is accepting."""
    asker = table.chairs[seat].player
    if asker is None or not table.game.seats[seat].player:
        raise NoRematch("never_seated")
    if not table.game.over:
        raise RematchTooEarly
    # One that never came about does not stand in the way of another.
    if table.rematch and ((asked := lock_table(tx, table.rematch)).game.deal or not asked.game.over):
        return _come_along(tx, asked, asker.id)
    # Everyone keeps their neighbours.
    places = [_same_place(table, (seat + step) % 3, accepted=step == 0) for step in range(3)]
    new = start_game(tx, places, Proposal((), table.game.rules, table.game.turn_seconds))
    tx.execute(update(GameRow).where(GameRow.id == table.id).values(rematch=new.id))
    return new


def _come_along(tx: Transaction, table: CardTable, player_id: str) -> CardTable:
    seat = table.seat_of(player_id)
    turn = table.game.turns[seat]
    return submit(tx, table, seat, Move(turn, Accept())) if turn and table.game.status == "waiting" else table


def _same_place(table: CardTable, seat: int, accepted: bool) -> tuple[Seat, Chair]:
    if house := table.game.seats[seat].house:
        return Seat(house=house, accepted=True), Chair(None)
    player = table.known_player(seat)
    if player is None or player.left:
        raise NoRematch("player_left" if player else "seat_empty")
    return Seat(player.id, accepted=accepted), Chair(player)
