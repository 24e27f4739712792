"""Telling a season how one of its games stands."""

from sqlalchemy import insert

from ...storage.ids import new_id
from ...storage.models import SeasonNudgeRow
from ...storage.store import Transaction
from ...storage.wakeups import SEASONS
from .card_table import CardTable


def note_season_game(tx: Transaction, table: CardTable) -> None:
    """For a game that has just ended or paused. The game is locked.

    A season reads its results from the games, so it need only be told that a round may be over.
    """
    tx.execute(insert(SeasonNudgeRow), {"id": new_id(), "season_id": table.game.season, "created_at": tx.now})
    tx.wake(SEASONS)
