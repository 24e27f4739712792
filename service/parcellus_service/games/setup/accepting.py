"""Saying yes to an invitation, even after a no, for as long as the seat has gone to nobody else."""

from dataclasses import replace

from parcellus_engine.rules.actions import Accept
from parcellus_engine.rules.course import happen
from parcellus_engine.rules.events import Joined

from ...players.chores import Chore, add_chore
from ...players.newcomers import admit
from ...players.player import Player, hold_player, owner_of
from ...refusals.games import GameOver, NoSuchGame, SecondSeat
from ...refusals.players import PlayerGone
from ...storage.store import Transaction
from ..play.chance import shuffle
from ..seat_tokens import SeatToken
from ..store.card_table import CardTable, Chair
from ..store.saving import save
from ..submit import Move, submit
from .standing_up import check_may_sit


def holder_of(tx: Transaction, table: CardTable, seat_token: SeatToken) -> Player | None:
    """None for a newcomer."""
    return table.chairs[seat_token.seat].player or owner_of(tx, seat_token.address)


def accept(
    tx: Transaction, table: CardTable, seat_token: SeatToken, display_name: str | None, *, by_mail: bool = False
) -> tuple[CardTable, Player]:
    """Within `changing`, for the address that was invited. A newcomer becomes a player, named after `display_name`."""
    if (player := holder_of(tx, table, seat_token)) is None:
        creator = table.chairs[0].player
        player = admit(tx, seat_token.address, display_name, creator.language if creator else "en")
        add_chore(tx, Chore(player.id, "take_invitations", seat_token.address))
    if player.blocked:
        raise NoSuchGame
    table = take_seat(tx, table, seat_token.seat, player, by_mail=by_mail)
    return table, player


def take_seat(tx: Transaction, table: CardTable, seat: int, player: Player, *, by_mail: bool = False) -> CardTable:
    """`player` need not be who was invited. Nothing else comes of that, since anyone can forward an invitation."""
    if table.game.over:
        raise GameOver(table.game.status)
    if table.game.seats[seat].accepted:
        return table
    if turn := table.game.turns[seat]:
        _hold(tx, player)
        chairs = (*table.chairs[:seat], replace(table.chairs[seat], player=player), *table.chairs[seat + 1 :])
        return submit(tx, replace(table, chairs=chairs), seat, Move(turn, Accept()), by_mail=by_mail)
    if table.seat_kept_for(player.id) not in (None, seat):
        raise SecondSeat
    return sit_down(tx, table, seat, player, by_mail=by_mail)


def sit_down(tx: Transaction, table: CardTable, seat: int, player: Player, *, by_mail: bool = False) -> CardTable:
    """In a seat that has no open invitation."""
    _hold(tx, player)
    check_may_sit(tx, table, player)
    chair = Chair(player, at_table_at=None if by_mail else tx.now)
    return save(tx, table, happen(table.game, Joined(seat, player=player.id), shuffle), {seat: chair})


def _hold(tx: Transaction, player: Player) -> None:
    if not hold_player(tx, player.id):
        raise PlayerGone
