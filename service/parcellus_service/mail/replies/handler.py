"""The one handler behind every route by which mail arrives."""

import logging
from collections.abc import Sequence
from enum import Enum
from itertools import islice

from sqlalchemy import exc

from ...clubs.tokens import ClubToken
from ...notices.failures import whereabouts
from ...storage.driver.outages import DATABASE_AWAY
from ...storage.store import Store
from ..maildir import save_in_maildir
from ..parsing.decoding import short_digest
from ..parsing.incoming import Incoming, Unreadable, parse
from .bounces import find_reply_token, note_bounce
from .lost_mail import answer_lost_reply
from .take_club_reply import take_club_reply
from .take_reply import take_reply

MAX_BYTES = 10 * 1024 * 1024
# Anyone can send what is no mail at all, so only the start of each is kept, and only so many.
JUNK_BYTES = 64 * 1024
MOST_SET_ASIDE_FOR_JUNK = 200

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
        ours = _handle(store, parse(raw, store.settings.mail_address, recipients, sender), raw)
    except (*DATABASE_AWAY, exc.IntegrityError) as error:
        # An integrity error is a lost race, such as two newcomers taking one name.
        raise TryLater("the database cannot be used just now") from error
    except Exception as error:
        return _set_aside(store, raw, error)
    return Receipt.HANDLED if ours else Receipt.NOT_OURS


def _handle(store: Store, incoming: Incoming, raw: bytes) -> bool:
    with store.read() as tx:
        token = find_reply_token(tx, incoming.token) if incoming.token else None
    if token is None and answer_lost_reply(store, incoming):
        return True
    # However it is spelt, the address that we wrote to is a person's.
    from_its_reader = token is not None and incoming.author == token.address
    if incoming.machine or (incoming.robot_address and not from_its_reader):
        return note_bounce(store, incoming, token)
    if isinstance(token, ClubToken):
        return take_club_reply(store, token, incoming, raw)
    return token is not None and take_reply(store, token, incoming, raw)


def name_when_set_aside(raw: bytes) -> str:
    return short_digest(raw)[:24]


def _set_aside(store: Store, raw: bytes, error: Exception) -> Receipt:
    folder, junk = store.settings.data_dir / "set-aside", isinstance(error, Unreadable)
    if junk and len(list(islice(folder.glob("new/*"), MOST_SET_ASIDE_FOR_JUNK))) == MOST_SET_ASIDE_FOR_JUNK:
        return Receipt.NOT_OURS
    raw = raw[:JUNK_BYTES] if junk else raw
    name = name_when_set_aside(raw)
    try:
        save_in_maildir(folder, name, raw)
    except OSError as failure:
        raise TryLater(f"a message cannot be set aside: {failure.strerror}") from failure
    log.warning(
        "A message could not be read, and is set aside as %s: %s",
        name,
        error if junk else whereabouts(error),
    )
    return Receipt.SET_ASIDE
