"""After the clock was set back, a game's deadlines are moved as far, and so keep the time that they had left.

This is also what undoes a jump forward, which was given back as an outage.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import Row, Update, bindparam, func, select, update

from ...refusals.games import GameDamaged, NoSuchGame
from ...storage.models import GameRow, PlayerRow, SeatRow, SeatTokenRow, SentMailRow, TalkMailedRow
from ...storage.store import Transaction
from ..notify import SeatNotice, mail_seat
from ..store.card_table import load_table
from .deadlines import IDLE_LIFETIME, INVITATION_LIFETIME
from .giving_back import SILENCE, Shift
from .shortening import earlier

# Mail gives deadlines to the minute.
_WORTH_A_MAIL = timedelta(minutes=1)
_IDS: Any = bindparam("games", expanding=True)
_EXPIRIES = select(GameRow.id, GameRow.expires_at, GameRow.waits_until).where(GameRow.id.in_(_IDS))
_SET_EXPIRY = update(GameRow).where(GameRow.id == bindparam("game"))
_LAST_MAIL = (
    select(func.max(SentMailRow.created_at))
    .join(SeatTokenRow, SeatTokenRow.id == SentMailRow.ticket_id)
    .filter_by(game_id=SeatRow.game_id, seat=SeatRow.seat, turn=SeatRow.turn)
    .scalar_subquery()
)
_TURNS = (
    select(SeatRow.game_id, SeatRow.seat, SeatRow.status, SeatRow.since, SeatRow.deadline, SeatRow.due_at)
    .add_columns(SeatRow.held_until, PlayerRow.away_until, _LAST_MAIL.label("mailed_at"))
    .outerjoin(PlayerRow, PlayerRow.id == SeatRow.player_id)
    .where(SeatRow.game_id.in_(_IDS))
)
# Not if its mail has started the clock again meanwhile, which takes no lock on the game.
_SET_TURN = update(SeatRow).filter_by(game_id=bindparam("game"), seat=bindparam("number"), since=bindparam("was"))

Turn = Row[*tuple[Any, ...]]


class ClockSetBack(SeatNotice):
    name = "clock_set_back"
    of_turn = True


def take_back(tx: Transaction, shift: Shift, game_ids: Sequence[str]) -> None:
    """For these locked games."""
    games = {"games": game_ids}
    for statement in _holds(shift):
        tx.execute(statement, games)
    expiries = [it for game in tx.execute(_EXPIRIES, games) if (it := _new_expiry(tx, shift, *game))]
    if expiries:
        tx.execute(_SET_EXPIRY, expiries)
    steps = [(turn, step) for turn in tx.execute(_TURNS, games) if (step := _step_for(tx, shift, turn))]
    if steps:
        tx.execute(_SET_TURN, [_new_clock(turn, step) for turn, step in steps])
    for turn, step in steps:
        if step >= _WORTH_A_MAIL and _needs_a_mail(shift, turn):
            with suppress(GameDamaged, NoSuchGame):
                mail_seat(tx, load_table(tx, turn.game_id), turn.seat, ClockSetBack())


@lru_cache(maxsize=1)
def _holds(shift: Shift) -> list[Update]:
    """Kept from batch to batch, since building a statement costs more than running it."""
    return [
        update(it.class_)
        .where(it.class_.game_id.in_(_IDS), it > shift.ended)
        .values({it: earlier(it, shift, shift.ended)})
        for it in (SeatRow.at_table_at, SeatRow.remailed_at, TalkMailedRow.own_mail_at)
    ]


def _new_expiry(
    tx: Transaction, shift: Shift, game_id: str, expires_at: datetime | None, waits_until: datetime | None
) -> dict[str, object] | None:
    if expires_at is None:
        return None
    since = waits_until - INVITATION_LIFETIME if waits_until else expires_at - IDLE_LIFETIME
    if _by_the_new_time(tx, shift, since, expires_at):
        return None
    step = shift.began - shift.ended
    return {"game": game_id, "expires_at": expires_at - step, "waits_until": waits_until and waits_until - step}


def _step_for(tx: Transaction, shift: Shift, turn: Turn) -> timedelta:
    if turn.due_at is None or _by_the_new_time(tx, shift, turn.since, turn.deadline):
        return timedelta()
    step = shift.began - shift.ended
    # An absence ends on the date that its player gave, unless the seat's allowance has cut its hold short.
    away = turn.status == "playing" and turn.away_until and turn.away_until > shift.ended
    if away and (turn.held_until is None or turn.held_until >= turn.away_until):
        step = min(step, max(turn.since - turn.away_until, timedelta()))
    return step


def _new_clock(turn: Turn, step: timedelta) -> dict[str, object]:
    times = {"since": turn.since - step, "deadline": turn.deadline - step, "due_at": turn.due_at - step}
    times["held_until"] = turn.held_until and turn.held_until - step
    return {"game": turn.game_id, "number": turn.seat, "was": turn.since, **times}


def _by_the_new_time(tx: Transaction, shift: Shift, since: datetime, until: datetime) -> bool:
    """Whether a span may have begun after the clock was set back. To leave an older one alone only gives it time."""
    just_begun = (shift.slow_since or shift.ended) - SILENCE <= since <= tx.now + SILENCE
    return just_begun or until < shift.began - SILENCE


def _needs_a_mail(shift: Shift, turn: Turn) -> bool:
    """A mail from before the time that is undone needs no correction if a reminder is still to come."""
    if turn.status != "playing" or turn.mailed_at is None:
        return False
    return bool(turn.mailed_at > shift.ended or turn.due_at == turn.deadline)
