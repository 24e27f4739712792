"""Telling a season how one of its games stands."""

from ...storage.store import Transaction
from .card_table import CardTable


def note_season_game(tx: Transaction, table: CardTable) -> None:
    """For a game that has just ended, paused or gone on again. The game is locked."""
