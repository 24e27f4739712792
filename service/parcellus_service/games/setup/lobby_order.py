"""The lobby's list. It goes in rounds, of five games for each creator, so that nobody's games hide another's.

A ladder table is a rated one at which only bots sit or are invited. A list may have only those, or none of them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from heapq import nsmallest
from typing import NamedTuple

from sqlalchemy import case, exists, false, func, or_, select, tuple_
from sqlalchemy.orm import aliased

from parcellus_engine.rules.state import SEATS

from ...storage.models import GameRow, PlayerRow, SeatRow
from ...storage.store import Store, Transaction
from ..store.card_table import CardTable

GAMES_A_ROUND = 5
# A whole place, and not just a game's id, since that game may be full by the time the next page is asked for.
CURSOR = re.compile(r"([0-9]{1,9})-([0-9]{1,18})-([0-9a-z]{10})")
_PIECE = 250
# The open seats that a count looks at, at each end of the lobby.
_COUNTED = 125
_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)

_OTHER = aliased(SeatRow)
_CREATOR = select(_OTHER.player_id).where(_OTHER.game_id == SeatRow.game_id, _OTHER.seat == 0).scalar_subquery()
_KIND = select(PlayerRow.kind).where(PlayerRow.id == _OTHER.player_id).scalar_subquery()
# An address counts as a person whoever has it, or the list would tell whose it is. With EXISTS, PostgreSQL may choose
# to read every seat.
_PEOPLE = (
    select(func.count())
    .where(_OTHER.game_id == SeatRow.game_id, or_(_OTHER.invited.is_not(None), _KIND != "bot"))
    .correlate(SeatRow)
    .scalar_subquery()
)
# A snapshot holds nobody's text. Only that of a practice game, which is never rated, is longer than this.
_RATED = (
    select(func.substr(GameRow.snapshot, 1, 2000).contains('"rated":true'))
    .where(GameRow.id == SeatRow.game_id)
    .scalar_subquery()
)
# Selected, and never a condition, so that a piece reads no more rows for the tables that it leaves out.
_IS_LADDER = case((_PEOPLE > 0, false()), else_=_RATED)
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


class OpenCount(NamedTuple):
    games: int
    maybe_more: bool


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


def count_open_to(tx: Transaction, player_id: str, most: int) -> OpenCount:
    """Of the games that the player is not in, less ladder tables. The middle of a long lobby is not looked at."""
    mine = exists().where(_OTHER.game_id == SeatRow.game_id, _OTHER.player_id == player_id, ~_OTHER.hidden)
    seats = select(SeatRow.game_id, _IS_LADDER).where(SeatRow.open, ~mine).limit(_COUNTED)
    rows, unseen = set(oldest := tx.execute(seats.order_by(SeatRow.created_at)).all()), False
    if len(oldest) == _COUNTED:
        newest = tx.execute(seats.order_by(SeatRow.created_at.desc())).all()
        rows, unseen = rows.union(newest), rows.isdisjoint(newest)
    games = sum(not is_ladder for _game_id, is_ladder in rows)
    return OpenCount(min(games, most), unseen or games > most)


def _places(store: Store, player_id: str, ladder: bool | None) -> Iterator[list[_Place]]:
    """Of every open game of that sort, from the oldest, a piece at a time."""
    query = whole = _OLDEST_FIRST.add_columns(false() if ladder is None else _IS_LADDER)
    earlier = Counter[str | None]()
    while True:
        with store.history_lane.piece(player_id, first=query is whole), store.read() as tx:
            rows, places = tx.execute(query.limit(_PIECE)).all(), []
            for created_at, game_id, creator, is_ladder in dict.fromkeys(rows):
                if ladder not in (None, bool(is_ladder)):
                    continue
                places.append(_Place(earlier[creator] // GAMES_A_ROUND, (created_at - _EPOCH) // _MICROSECOND, game_id))
                earlier[creator] += 1
        yield places
        if len(rows) < _PIECE:
            return
        query = whole.where(tuple_(SeatRow.created_at, SeatRow.game_id) > (created_at, game_id))
