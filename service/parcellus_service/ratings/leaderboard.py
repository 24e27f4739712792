"""The leaderboards, and one player's row. None of it costs more as players or games are added."""

import re
from typing import Any

from msgspec import Struct
from sqlalchemy import Row, select, tuple_
from sqlalchemy.orm import aliased

from parcellus_engine.bots import PREFIX

from ..players.player import Kind, player_named
from ..refusals.games import NoSuchCursor
from ..refusals.ratings import NoSuchRatedPlayer
from ..storage.models import ClubMemberRow, PlayerRow, RatingRecordRow, RatingRow
from ..storage.store import Transaction
from .scale import HOUSE, Skill
from .tally import Record

# The rating of the last row, and its player's id or its house bot's level.
CURSOR = re.compile(r"(-?[0-9]{1,6})\.([0-9a-z]{1,16})")
_NAME = select(PlayerRow.name).where(PlayerRow.id == RatingRow.player_id).scalar_subquery().label("name")
_BEST_FIRST = select(RatingRow, _NAME).order_by(RatingRow.rating.desc(), RatingRow.player_id.desc())
_MINE = aliased(ClubMemberRow)


class Entry(Struct, frozen=True):
    """A row of a leaderboard. With no rated game there is no `rating` or `deviation`."""

    player: str | None
    name: str
    kind: str
    rating: int | None
    deviation: int | None
    provisional: bool
    games: int
    wins: int


class Profile(Struct, frozen=True):
    entry: Entry
    # The asker's, against them. None for the asker themselves.
    record: Record | None
    # For `history`. None for a rating that has none: a house bot's, or one that is still to come.
    line: str | None


def leaderboard(tx: Transaction, kind: Kind, limit: int, cursor: str | None = None) -> tuple[list[Entry], str | None]:
    """A page, best first, and the cursor of the next. A house bot comes before the players who are level with it."""
    query, house = _BEST_FIRST.where(RatingRow.board == kind), _house(tx) if kind == "bot" else []
    if cursor:
        if (found := CURSOR.fullmatch(cursor)) is None:
            raise NoSuchCursor
        rating, last = int(found[1]), found[2]
        if PREFIX + last in HOUSE:
            query = query.where(RatingRow.rating <= rating)
            house = [it for it in house if (HOUSE[it.name].rating, it.name) < (rating, PREFIX + last)]
        else:
            query = query.where(tuple_(RatingRow.rating, RatingRow.player_id) < (rating, last))
            house = [it for it in house if HOUSE[it.name].rating < rating]
    players = [_entry(row.player_id, row.name, kind, row) for row in tx.execute(query.limit(limit + 1))]
    entries = sorted(house + players, key=lambda it: -(it.rating or 0))
    if len(entries) <= limit:
        return entries, None
    end = entries[limit - 1]
    return entries[:limit], f"{end.rating}.{end.player or end.name.removeprefix(PREFIX)}"


def profile_of(tx: Transaction, asker_id: str, name: str) -> Profile:
    """Of someone who is listed, shares a club with the asker, or is the asker."""
    if house := next((it for it in _house(tx) if it.name == name.strip().lower()), None):
        return Profile(house, _record(tx, asker_id, house.name), None)
    if (player := player_named(tx, name)) is None:
        raise NoSuchRatedPlayer
    row = _rating_of(tx, player.id)
    if not (player.id == asker_id or (row and row.board) or _share_a_club(tx, asker_id, player.id)):
        raise NoSuchRatedPlayer
    line = row.line if row else None
    record = None if player.id == asker_id else _record(tx, asker_id, line)
    return Profile(_entry(player.id, player.name, player.kind, row), record, line)


def _entry(player_id: str, name: str, kind: str, row: Row[*tuple[Any, ...]] | None) -> Entry:
    if row is None:
        return Entry(player_id, name, kind, None, None, True, 0, 0)
    skill = Skill(row.mu, row.sigma)
    return Entry(player_id, name, kind, row.rating, skill.deviation, skill.provisional, row.games, row.wins)


def _house(tx: Transaction) -> list[Entry]:
    played = {it.line: (it.games, it.wins) for it in tx.execute(select(RatingRow).where(RatingRow.line.in_(HOUSE)))}
    return [
        Entry(None, name, "house", skill.rating, skill.deviation, False, *played.get(name, (0, 0)))
        for name, skill in sorted(HOUSE.items(), reverse=True)
    ]


def _rating_of(tx: Transaction, player_id: str) -> Row[*tuple[Any, ...]] | None:
    return tx.execute(select(*RatingRow.__table__.c).where(RatingRow.player_id == player_id)).first()


def _record(tx: Transaction, asker_id: str, other: str | None) -> Record:
    if other is None or (mine := _rating_of(tx, asker_id)) is None:
        return Record()
    row = tx.execute(select(RatingRecordRow).filter_by(line=mine.line, other=other)).first()
    return Record(row.ahead, row.level, row.behind) if row else Record()


def _share_a_club(tx: Transaction, asker_id: str, player_id: str) -> bool:
    both = select(ClubMemberRow.club_id).join(_MINE, _MINE.club_id == ClubMemberRow.club_id)
    shared = both.where(_MINE.player_id == asker_id, ClubMemberRow.player_id == player_id)
    return tx.execute(shared.limit(1)).first() is not None
