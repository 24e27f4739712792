"""Playing again with the same players and rules."""

from sqlalchemy import update

from parcellus_engine.rules.actions import Accept
from parcellus_engine.rules.state import Seat

from ...refusals.games import NoRematch, NoSuchGame, RematchTooEarly
from ...storage.models import GameRow
from ...storage.store import Transaction
from ..store.card_table import CardTable, Chair, lock_table
from ..submit import Move, submit
from ..talk.titles import hand_down
from .creation import Proposal, start_game


def rematch(tx: Transaction, table: CardTable, seat: int, *, by_mail: bool = False) -> CardTable:
    """The first to ask makes the game and invites the others. For them, asking too is accepting."""
    asker = table.chairs[seat].player
    if asker is None or not table.game.seats[seat].player:
        raise NoRematch("never_seated")
    if not table.game.over:
        raise RematchTooEarly
    # One that never came about does not stand in the way of another.
    if table.rematch and ((asked := lock_table(tx, table.rematch)).game.deal or not asked.game.over):
        return _come_along(tx, asked, asker.id, by_mail)
    # Everyone keeps their neighbours.
    mine = Seat(asker.id, accepted=True), Chair(asker, at_table_at=None if by_mail else tx.now)
    places = [mine, *(_same_place(table, (seat + step) % 3) for step in (1, 2))]
    new = start_game(tx, places, Proposal((), table.game.rules, table.game.turn_seconds))
    tx.execute(update(GameRow).where(GameRow.id == table.id).values(rematch=new.id))
    return hand_down(tx, table, new)


def _come_along(tx: Transaction, table: CardTable, player_id: str, by_mail: bool) -> CardTable:
    # Whoever asks wants this game, even if a player whom they have muted asked first.
    if (seat := table.seat_kept_for(player_id)) is None:
        raise NoSuchGame
    turn = table.game.turns[seat]
    if turn and table.game.status == "waiting":
        return submit(tx, table, seat, Move(turn, Accept()), by_mail=by_mail)
    return table


def _same_place(table: CardTable, seat: int) -> tuple[Seat, Chair]:
    if house := table.game.seats[seat].house:
        return Seat(house=house, accepted=True), Chair(None)
    player = table.known_player(seat)
    if player is None or player.left:
        raise NoRematch("player_left" if player else "seat_empty")
    return Seat(player.id), Chair(player)
