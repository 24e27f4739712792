"""A game's title. Like talk it is kept beside the log, and goes when its author leaves."""

from dataclasses import replace

from sqlalchemy import select, update

from ...storage.models import GameRow
from ...storage.store import Transaction
from ..store.card_table import CardTable
from .messages import has_strangers


def give_title(tx: Transaction, table: CardTable, title: str, author_id: str) -> CardTable:
    tx.execute(update(GameRow).where(GameRow.id == table.id).values(title=title, title_by=author_id))
    return replace(table, title=title)


def hand_down(tx: Transaction, table: CardTable, rematch: CardTable) -> CardTable:
    """A rematch keeps the title, and its players are no less strangers than they were."""
    author = tx.execute(select(GameRow.title_by).where(GameRow.id == table.id)).scalar_one()
    kept = {"title": table.title, "title_by": author, "met_in_lobby": has_strangers(tx, table)}
    tx.execute(update(GameRow).where(GameRow.id == rematch.id).values(kept))
    return replace(rematch, title=table.title)
