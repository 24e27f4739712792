"""The lobby's list. It goes in rounds, of five games for each creator, so that nobody's games hide another's.

A ladder table is a rated one at which only bots sit or are invited. A list may have only those, or none of them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from heapq import nsmallest
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, select, true, tuple_
from sqlalchemy.orm import aliased

from parcellus_engine.rules.state import SEATS

from ...storage.models import SeatRow
from ...storage.store import Store, Transaction
from ..store.card_table import CardTable

GAMES_A_ROUND = 5
# A whole place, and not just a game's id, since that game may be full by the time the next page is asked for.
CURSOR = re.compile(r"([0-9]{1,9})-([0-9]{1,18})-([0-9a-z]{10})")
_PIECE = 250
_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)

_OTHER = aliased(SeatRow)
_CREATOR = select(_OTHER.player_id).where(_OTHER.game_id == SeatRow.game_id, _OTHER.seat == 0).scalar_subquery()
# A row for each open seat. With DISTINCT or a join, PostgreSQL would read the whole lobby for each piece.
_OLDEST_FIRST = (
    select(SeatRow.created_at, SeatRow.game_id, _CREATOR)
    .where(SeatRow.open)
    .order_by(SeatRow.created_at, SeatRow.game_id)
)


class _Place(NamedTuple):
    round: int
    created: int
    game_id: str


def open_games(
    store: Store, player_id: str, limit: int, cursor: str | None, *, ladder: bool | None
) -> tuple[list[str], str | None]:
    """A page of ids, and the cursor of the next. A `cursor` that is given must match `CURSOR`.

    `ladder` is True for ladder tables alone, False for the others, and None for both.
    """
    parts = CURSOR.match(cursor or "")
    after = _Place(int(parts[1]), int(parts[2]), parts[3]) if parts else _Place(0, 0, "")
    found: list[_Place] = []
    for places in _places(store, player_id, ladder):
        found = nsmallest(limit + 1, [*found, *(place for place in places if place > after)])
        # A younger game cannot come before these.
        if len(found) > limit and found[-1].round == after.round:
            break
    more = "-".join(map(str, found[limit - 1])) if len(found) > limit else None
    return [place.game_id for place in found[:limit]], more


def is_open(table: CardTable) -> bool:
    return any(map(table.game.offers, SEATS))


def count_open_to(tx: Transaction, player_id: str, most: int) -> int:
    """Of the games that the player is not in, less ladder tables."""
    mine = exists().where(_OTHER.game_id == SeatRow.game_id, _OTHER.player_id == player_id, ~_OTHER.hidden)
    seats = select(SeatRow.game_id).where(SeatRow.open, _of_sort(False), ~mine).order_by(SeatRow.created_at)
    return min(most, len(set(tx.execute(seats.limit(2 * most)).scalars())))


def _of_sort(ladder: bool | None) -> ColumnElement[bool]:
    return true() if ladder is None else SeatRow.ladder == ladder


def _places(store: Store, player_id: str, ladder: bool | None) -> Iterator[list[_Place]]:
    """Of every open game of that sort, from the oldest, a piece at a time."""
    query = whole = _OLDEST_FIRST.where(_of_sort(ladder))
    earlier = Counter[str | None]()
    while True:
        with store.history_lane.piece(player_id, first=query is whole), store.read() as tx:
            rows, places = tx.execute(query.limit(_PIECE)).all(), []
            for created_at, game_id, creator in dict.fromkeys(rows):
                places.append(_Place(earlier[creator] // GAMES_A_ROUND, (created_at - _EPOCH) // _MICROSECOND, game_id))
                earlier[creator] += 1
        yield places
        if len(rows) < _PIECE:
            return
        query = whole.where(tuple_(SeatRow.created_at, SeatRow.game_id) > (created_at, game_id))
