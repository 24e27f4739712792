"""Writing the clock of an open turn without its game's lock."""

from sqlalchemy import ColumnElement, update

from ...storage.models import SeatRow
from ...storage.store import Transaction
from ..clocks.deadlines import TurnClock, clock_columns
from .card_table import CardTable


def of_open_turn(table: CardTable, seat: int) -> list[ColumnElement[bool]]:
    """The seat's row, unless that turn has ended since `table` was loaded."""
    return [SeatRow.game_id == table.id, SeatRow.seat == seat, SeatRow.turn == table.game.turns[seat]]


def set_clock(tx: Transaction, table: CardTable, seat: int, clock: TurnClock) -> bool:
    """Does nothing and returns False if the turn has ended meanwhile."""
    return bool(tx.execute(update(SeatRow).where(*of_open_turn(table, seat)).values(clock_columns(clock))).rowcount)
