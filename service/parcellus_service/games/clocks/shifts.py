"""Making up for a jump in time, a batch at a time.

A shift is a row that says how far it has come, and each batch moves it on in the same transaction. So a crash loses
nothing, and no clock is moved twice. No clock runs out while there is such a row.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, delete, func, insert, select, update

from ...storage.models import ClockShiftRow, GameRow
from ...storage.rows import from_row
from ...storage.store import Transaction
from .giving_back import Shift, give_back
from .setting_back import take_back
from .shortening import SHORTENINGS, Step, shorten_reviews

# Each takes about as long as a move.
GAMES_AT_ONCE = 50
GAMES_SET_BACK_AT_ONCE = 10
_ANY = select(ClockShiftRow.id).limit(1)
_FIRST = select(ClockShiftRow).order_by(ClockShiftRow.id).limit(1).with_for_update()
_THIS = ClockShiftRow.id == bindparam("shift")
_MOVE_ON, _END = update(ClockShiftRow).where(_THIS), delete(ClockShiftRow).where(_THIS)
_UNFINISHED = select(GameRow.id).where(GameRow.expires_at.is_not(None)).order_by(GameRow.id)
_NEXT_GAMES = _UNFINISHED.where(GameRow.id > bindparam("after")).limit(bindparam("most"))
_WAIT_FOR = select(GameRow.id).where(GameRow.id == bindparam("game")).with_for_update()
_TRY_LOCKS = _UNFINISHED.where(GameRow.id.between(bindparam("first"), bindparam("last"))).with_for_update(
    skip_locked=True
)


def begin_shift(tx: Transaction, began: datetime, slow_since: datetime | None = None) -> None:
    """From `began` to now, which is earlier if the clock was set back. The heartbeat's row must be locked."""
    last = tx.execute(select(func.max(ClockShiftRow.id))).scalar() or 0
    row = {"id": last + 1, "began": began, "ended": tx.now, "slow_since": slow_since, "step": 0, "done_to": ""}
    tx.execute(insert(ClockShiftRow), row)


def is_shifting(tx: Transaction) -> bool:
    return tx.execute(_ANY).first() is not None


def shift_some(tx: Transaction) -> bool:
    """One batch of the oldest shift. Returns whether there was one."""
    if (row := tx.execute(_FIRST).mappings().first()) is None:
        return False
    shift, this = from_row(Shift, row), {"shift": row["id"]}
    steps = _steps(shift)
    if (done_to := steps[row["step"]](tx, shift, row["done_to"])) is not None:
        tx.execute(_MOVE_ON, {**this, "done_to": done_to})
    elif row["step"] + 1 < len(steps):
        tx.execute(_MOVE_ON, {**this, "step": row["step"] + 1, "done_to": ""})
    else:
        tx.execute(_END, this)
    return True


def _steps(shift: Shift) -> Sequence[Step]:
    """A stored shift has its place in these, so a new step goes last."""
    if shift.ended < shift.began:
        return (*SHORTENINGS, partial(_some_games, take_back, GAMES_SET_BACK_AT_ONCE), shorten_reviews)
    return (partial(_some_games, give_back, GAMES_AT_ONCE),)


def _some_games(
    change: Callable[[Transaction, Shift, Sequence[str]], None], most: int, tx: Transaction, shift: Shift, after: str
) -> str | None:
    if not (found := tx.execute(_NEXT_GAMES, {"after": after, "most": most}).scalars().all()):
        return None
    locked = found if tx.sqlite else _lock_first_of(tx, found)
    change(tx, shift, locked)
    return locked[-1] if len(locked) == most or len(locked) < len(found) else None


def _lock_first_of(tx: Transaction, game_ids: Sequence[str]) -> Sequence[str]:
    """Up to one that is in use. Since it waits only while it holds no game, it cannot deadlock in any order."""
    tx.execute(_WAIT_FOR, {"game": game_ids[0]})
    mine = {game_ids[0], *tx.execute(_TRY_LOCKS, {"first": game_ids[0], "last": game_ids[-1]}).scalars()}
    return game_ids[: next((at for at, it in enumerate(game_ids) if it not in mine), None)]
