"""Writing the clock of an open turn without its game's lock."""

from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, update

from ...storage.models import SeatRow
from ...storage.store import Transaction
from ..clocks.allowance import Allowance
from ..clocks.deadlines import TurnClock, clock_columns
from .card_table import CardTable

# Built once, since a change to an account runs them for every open turn of its player.
_OPEN_TURN = update(SeatRow).filter_by(game_id=bindparam("game"), seat=bindparam("number"), turn=bindparam("of_turn"))
_NOT_REMAILED = _OPEN_TURN.where(SeatRow.deadline.is_not(None), SeatRow.remailed_at.is_(None))


def of_open_turn(table: CardTable, seat: int) -> list[ColumnElement[bool]]:
    """The seat's row, unless that turn has ended since `table` was loaded."""
    return [SeatRow.game_id == table.id, SeatRow.seat == seat, SeatRow.turn == table.game.turns[seat]]


def set_clock(tx: Transaction, table: CardTable, seat: int, clock: TurnClock) -> bool:
    """Does nothing and returns False if the turn has ended meanwhile."""
    return bool(tx.execute(_OPEN_TURN, {**_key(table, seat), **clock_columns(clock)}).rowcount)


def set_allowance(tx: Transaction, table: CardTable, seat: int, allowance: Allowance) -> None:
    """Unlike the rest, this needs the game's lock."""
    tx.execute(_OPEN_TURN, {**_key(table, seat), **allowance.columns})


def note_remailed(tx: Transaction, table: CardTable, seat: int, dated: datetime) -> None:
    """Only a turn's second mail is noted."""
    tx.execute(_NOT_REMAILED, {**_key(table, seat), "remailed_at": dated})


def _key(table: CardTable, seat: int) -> dict[str, object]:
    return {"game": table.id, "number": seat, "of_turn": table.game.turns[seat]}
