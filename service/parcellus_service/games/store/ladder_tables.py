"""Marking the open seats of ladder tables: rated ones at which only bots sit or are invited."""

from collections.abc import Sequence

from sqlalchemy import update

from parcellus_engine.rules.state import SEATS, Game

from ...players.player import Player
from ...storage.models import SeatRow
from ...storage.store import Transaction
from .card_table import CardTable


def may_be_ladder(game: Game) -> bool:
    return game.rated and any(map(game.offers, SEATS))


def is_ladder(game: Game, players: Sequence[Player | None]) -> bool:
    """`players` go by seat. An address counts as a person whoever has it, or the lobby would tell whose it is."""
    if not may_be_ladder(game):
        return False
    by_address = any(seat.invited and not (seat.player or seat.house) for seat in game.seats)
    present = [player for seat, player in zip(game.seats, players, strict=True) if player and not seat.declined]
    return not by_address and all(player.kind == "bot" for player in present)


def is_ladder_table(table: CardTable) -> bool:
    return is_ladder(table.game, [chair.player for chair in table.chairs])


def mark_again(tx: Transaction, table: CardTable) -> None:
    """For a locked table, after a seat has changed hands with no event."""
    tx.execute(update(SeatRow).where(SeatRow.game_id == table.id, SeatRow.open).values(ladder=is_ladder_table(table)))
