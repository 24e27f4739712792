"""The one handler behind every route by which mail arrives."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from enum import Enum

from sqlalchemy import exc, insert, select

from ...games.seat_tokens import SeatToken, find_seat_token
from ...games.store.card_table import CardTable, lock_table
from ...notices.failures import whereabouts
from ...refusals import Refusal
from ...storage.driver.outages import DATABASE_AWAY
from ...storage.models import ReplyRow
from ...storage.store import Store, Transaction
from ..letters.answers import Answer
from ..maildir import save_in_maildir
from ..parsing.incoming import Incoming, Unreadable, parse
from .bounces import note_bounce
from .run_command import refused, run_command
from .send_answer import send_answer

MAX_BYTES = 10 * 1024 * 1024

log = logging.getLogger(__name__)


class Receipt(Enum):
    HANDLED = "The message was dealt with."
    NOT_OURS = "The message has no live reply token and is no bounce of our mail, so it was left alone."
    SET_ASIDE = "The message could not be read, and is kept in the folder set-aside."
    TOO_LARGE = "The message is over 10 MiB, and was refused."


class TryLater(Exception):
    """Nothing is wrong with the message, and its sender should keep it."""


def receive(store: Store, raw: bytes, recipients: Sequence[str] = (), sender: str | None = None) -> Receipt:
    """When this returns, the message's effect is on disk. The same message again has none."""
    if len(raw) > MAX_BYTES:
        return Receipt.TOO_LARGE
    try:
        incoming = parse(raw, store.settings.mail_address, recipients, sender)
        ours = note_bounce(store, incoming) if incoming.machine else _take_reply(store, incoming, raw)
    except (*DATABASE_AWAY, exc.IntegrityError) as error:
        # An integrity error is a lost race, such as two newcomers taking one name.
        raise TryLater("the database cannot be used just now") from error
    except Exception as error:
        return _set_aside(store, raw, error)
    return Receipt.HANDLED if ours else Receipt.NOT_OURS


def _take_reply(store: Store, incoming: Incoming, raw: bytes) -> bool:
    with store.read() as tx:
        seat_token = find_seat_token(tx, incoming.token) if incoming.token else None
    if seat_token is None:
        return False
    command = incoming.read()

    def once(respond: Callable[[Transaction, CardTable], Answer | None]) -> bool:
        with store.write() as tx:
            table = lock_table(tx, seat_token.game_id)
            if not seat_token.holds_at(table) and not table.game.seats[seat_token.seat].house:
                return False
            identity = incoming.message_id.encode() if incoming.message_id else raw
            if _is_new(tx, seat_token, identity) and (answer := respond(tx, table)):
                send_answer(tx, table, seat_token, answer, incoming.message_id)
        return True

    try:
        return once(lambda tx, table: run_command(tx, table, seat_token, command, incoming.sender_name))
    except Refusal as refusal:
        # That undid everything, so the answer gets a transaction of its own.
        answer = refused(refusal)
    return once(lambda tx, table: answer)


def _is_new(tx: Transaction, seat_token: SeatToken, identity: bytes) -> bool:
    row = {"ticket_id": seat_token.id, "message": hashlib.sha256(identity).hexdigest()[:32]}
    if tx.execute(select(ReplyRow.message).filter_by(**row)).first():
        return False
    tx.execute(insert(ReplyRow), row)
    return True


def name_when_set_aside(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:24]


def _set_aside(store: Store, raw: bytes, error: Exception) -> Receipt:
    name = name_when_set_aside(raw)
    try:
        save_in_maildir(store.settings.data_dir / "set-aside", name, raw)
    except OSError as failure:
        raise TryLater(f"a message cannot be set aside: {failure.strerror}") from failure
    log.warning(
        "A message could not be read, and is set aside as %s: %s",
        name,
        error if isinstance(error, Unreadable) else whereabouts(error),
    )
    return Receipt.SET_ASIDE
