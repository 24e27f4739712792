"""A game's events as one seat may read them."""

from itertools import takewhile

from parcellus_engine.rules.event_view import Facts, event_revealed, event_view

from ...refusal import Refusal
from ...storage.store import Transaction
from ..store import event_log
from ..store.card_table import CardTable


def events_seen(tx: Transaction, table: CardTable, seat: int, after: int, limit: int | None = None) -> list[Facts]:
    """No further than `table`, even if the game has moved on since it was loaded."""
    entries = event_log.entries(tx, table.id, after) if limit is None else event_log.page(tx, table.id, after, limit)
    return [
        {"seq": entry.seq, "at": entry.at, **event_view(entry.event, seat)}
        for entry in takewhile(lambda entry: entry.seq <= table.game.seq, entries)
    ]


def record(tx: Transaction, table: CardTable) -> list[Facts]:
    if not table.game.over:
        raise Refusal("game_not_over", "The record shows every card, so it opens when the game is over.")
    return [
        {"seq": entry.seq, "at": entry.at, **event_revealed(entry.event)} for entry in event_log.entries(tx, table.id)
    ]
