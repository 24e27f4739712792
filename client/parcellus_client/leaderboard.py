"""Where a player stands among the rated, and how they got there."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from parcellus_client.answer import Answer


@dataclass(frozen=True, kw_only=True)
class Record(Answer):
    """The rated games in which we both sat, by whether I came `ahead` of them, `level` or `behind`."""

    games: int
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True, kw_only=True)
class Rating(Answer):
    """A player's row. `deviation` says how unsure `rating` is, and both are None before the first rated game.

    `record` is mine against them. A leaderboard's rows have none, and nor has my own.
    """

    name: str
    rating: float | None
    deviation: float | None
    games: int
    player: str | None = None
    kind: str | None = None
    provisional: bool = False
    wins: int = 0
    record: Record | None = None

    _readers: ClassVar = {"record": Record.from_json}


@dataclass(frozen=True, kw_only=True)
class RatingPoint(Answer):
    """A player's rating after their rated game with this `number`. `game` is None unless I sat in it."""

    number: int
    at: datetime
    game: str | None
    before: int
    rating: int
    deviation: int
    provisional: bool

    _readers: ClassVar = {"at": datetime.fromisoformat}


@dataclass(frozen=True, kw_only=True)
class RatingChange(Answer):
    """What one game did to a player's rating."""

    before: int
    after: int
    provisional: bool = False
