"""A season as the members of its club see it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar

from parcellus_client.answer import Answer, Json, each


@dataclass(frozen=True, kw_only=True)
class SeasonGame(Answer):
    """`players`, `scores` and the season's `points` go by seat. `points` is None while the game gives none.

    `resigned`, `stand_in` and `places` go by seat too. `winner` is the seat that won at the table, even if the stand-in
    had it. A game that an early end of the season left uncounted is `dropped`.
    """

    id: str
    players: tuple[str, ...]
    status: str
    paused: bool
    scores: tuple[int, ...]
    winner: int | None
    points: tuple[float, ...] | None
    your_seat: int | None
    resigned: tuple[bool, ...] = (False, False, False)
    stand_in: tuple[bool, ...] = (False, False, False)
    places: tuple[int, ...] | None = None
    dropped: bool = False

    _readers: ClassVar = dict.fromkeys(("players", "scores", "points", "resigned", "stand_in", "places"), tuple)


@dataclass(frozen=True, kw_only=True)
class Round(Answer):
    number: int
    games: tuple[SeasonGame, ...]

    _readers: ClassVar = {"games": each(SeasonGame)}


@dataclass(frozen=True, kw_only=True)
class Standing(Answer):
    """A row of the standings. Level players share a `place`."""

    place: int
    name: str
    player: str | None
    points: float
    played: int
    wins: int
    score: int


@dataclass(frozen=True, kw_only=True)
class SeasonClub(Answer):
    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class OwnPart(Answer):
    """What I am to a season."""

    organises: bool
    plays: bool
    sits_out: bool


@dataclass(frozen=True, kw_only=True)
class SeasonSummary(Answer):
    """A season in a list. `status` is `playing` or `finished`, and `round` counts those that have started."""

    id: str
    name: str
    status: str
    rated: bool
    round: int
    planned_rounds: int
    created_at: datetime
    finished_at: datetime | None

    _readers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        "created_at": datetime.fromisoformat,
        "finished_at": datetime.fromisoformat,
    }

    @property
    def is_over(self) -> bool:
        return self.status == "finished"


@dataclass(frozen=True, kw_only=True)
class Season(SeasonSummary):
    """`left` and `sitting_out` name the players who get no more seats."""

    club: SeasonClub
    rules: Json = field(hash=False)
    turn_seconds: int
    round_seconds: int
    next_round_by: datetime | None
    ended_by_organiser: bool
    left: tuple[str, ...]
    sitting_out: tuple[str, ...]
    you: OwnPart
    rounds: tuple[Round, ...]
    standings: tuple[Standing, ...]

    _readers: ClassVar = {
        **SeasonSummary._readers,
        "club": SeasonClub.from_json,
        "next_round_by": datetime.fromisoformat,
        "left": tuple,
        "sitting_out": tuple,
        "you": OwnPart.from_json,
        "rounds": each(Round),
        "standings": each(Standing),
    }
