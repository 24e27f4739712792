"""How ratings have changed: in one game, and over a player's games."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import ColumnElement, bindparam, select

from parcellus_engine.rules.state import SEATS

from ..storage.models import RatingChangeRow, SeatRow
from ..storage.store import Transaction
from .leaderboard import Profile
from .scale import HOUSE, Skill

CHART_POINTS = 60
_COUNTED = select(RatingChangeRow).where(RatingChangeRow.number.is_not(None))
_OF_GAME = _COUNTED.where(RatingChangeRow.game_id == bindparam("game"))


class RatingChange(Struct, frozen=True):
    before: int
    after: int
    provisional: bool


class Point(Struct, frozen=True):
    """A rating after its `number`th game. `game` is that game's id, if the asker sat in it."""

    number: int
    at: datetime
    game: str | None
    before: int
    rating: int
    deviation: int
    provisional: bool


def changes_in(tx: Transaction, game_id: str) -> tuple[RatingChange | None, ...]:
    """By seat. A house bot has none."""
    found = {
        row.seat: RatingChange(round(row.mu_before), round(row.mu), Skill(row.mu, row.sigma).provisional)
        for row in tx.execute(_OF_GAME, {"game": game_id})
        if row.line not in HOUSE
    }
    return tuple(found.get(seat) for seat in SEATS)


def history(
    tx: Transaction, asker_id: str, profile: Profile, limit: int, cursor: int | None = None
) -> tuple[list[Point], int | None]:
    """A page, newest first, and the cursor of the next."""
    top = profile.entry.games if cursor is None else min(cursor - 1, profile.entry.games)
    first = top - limit + 1
    points = _points(tx, asker_id, profile, RatingChangeRow.number.between(first, top))
    return points[::-1], first if points and first > 1 else None


def chart_points(tx: Transaction, asker_id: str, profile: Profile, most: int = CHART_POINTS) -> list[Point]:
    """At most `most`, which is 2 or more, spread evenly from the first game to the latest."""
    numbers = {1 + step * (profile.entry.games - 1) // (most - 1) for step in range(most)}
    return _points(tx, asker_id, profile, RatingChangeRow.number.in_(numbers))


def _points(tx: Transaction, asker_id: str, profile: Profile, which: ColumnElement[bool]) -> list[Point]:
    if profile.line is None:
        return []
    rows = tx.execute(
        _COUNTED.where(RatingChangeRow.line == profile.line, which).order_by(RatingChangeRow.number)
    ).all()
    # By game alone, or the database may go through all of the asker's seats.
    seats = select(SeatRow.game_id, SeatRow.player_id).where(SeatRow.game_id.in_([row.game_id for row in rows]))
    mine = {it.game_id for it in tx.execute(seats) if it.player_id == asker_id}
    points = []
    for row in rows:
        skill, game = Skill(row.mu, row.sigma), row.game_id if row.game_id in mine else None
        after = skill.rating, skill.deviation, skill.provisional
        points.append(Point(row.number, row.finished_at, game, round(row.mu_before), *after))
    return points
