"""Which messages a viewer may read."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import ColumnElement, select

from ...links import without_links
from ...players.mutes import muted_by
from ...storage.models import MessageRow
from ...storage.rows import columns_for, from_row
from ...storage.store import Transaction
from ..store.card_table import CardTable


@dataclass(frozen=True, slots=True)
class Message:
    id: int
    seat: int
    at: datetime
    text: str


def heard_at(tx: Transaction, table: CardTable, seat: int, limit: int, *only: ColumnElement[bool]) -> list[Message]:
    """Oldest first, without those of the players whom this seat's player has muted."""
    if player := table.chairs[seat].player:
        only = (*only, MessageRow.player_id.not_in(muted_by(player.id)))
    return find_messages(tx, table, limit, *only)


def note_for(tx: Transaction, table: CardTable, seat: int) -> Message | None:
    """What the creator said with the game, as an invitation shows it."""
    notes = heard_at(tx, table, seat, 1, MessageRow.id == 1, MessageRow.at == table.created_at)
    return replace(notes[0], text=text) if notes and (text := without_links(notes[0].text)) else None


def find_messages(tx: Transaction, table: CardTable, limit: int, *only: ColumnElement[bool]) -> list[Message]:
    found = select(*columns_for(Message, MessageRow)).where(MessageRow.game_id == table.id, *only)
    return [from_row(Message, row) for row in tx.execute(found.order_by(MessageRow.id).limit(limit)).mappings()]
