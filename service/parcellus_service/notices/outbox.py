"""Queueing a notice. It is sent after the commit, so a dead mail server holds up no move."""

from datetime import datetime, timedelta
from typing import Literal

import msgspec
from sqlalchemy import insert

from ..storage.ids import new_id
from ..storage.models import NoticeRow
from ..storage.store import Transaction
from ..storage.wakeups import OUTBOX, PUSHES, WEBHOOKS
from .kinds import NoticeKind

Channel = Literal["mail", "webhook", "push"]

# What wakes each channel's worker.
TOPICS: dict[Channel, str] = {"mail": OUTBOX, "webhook": WEBHOOKS, "push": PUSHES}
# A notice that is held, or is to be tried again, is in no lane until it is due.
NO_LANE, FIRST_LANE, SECOND_LANE = range(3)
_INSERT = insert(NoticeRow)


def queue(
    tx: Transaction,
    details: NoticeKind,
    address: str,
    player_id: str | None,
    *,
    channel: Channel = "mail",
    game_id: str | None = None,
    seat: int | None = None,
    turn: int | None = None,
    not_before: datetime | None = None,
    as_of: datetime | None = None,
) -> None:
    """A notice is dated from `not_before`, if that is still to come. Until then it is neither waiting nor late.

    One that tells of an earlier moment, `as_of`, goes ahead of what has been queued since.
    """
    at = min(as_of, tx.now) if as_of else max(tx.now, not_before or tx.now)
    at -= timedelta(microseconds=details.goes_first)
    row = {
        "id": new_id(),
        "kind": details.name,
        "channel": channel,
        "player_id": player_id,
        "address": address,
        "game_id": game_id,
        "seat": seat,
        "turn": turn,
        "details": msgspec.json.encode(details).decode(),
        "created_at": at,
        "state": "pending",
        "due_at": at,
        "attempts": 0,
        "lane": NO_LANE if at > tx.now else FIRST_LANE if details.urgent else SECOND_LANE,
    }
    tx.execute(_INSERT, row)
    tx.wake(TOPICS[channel])
