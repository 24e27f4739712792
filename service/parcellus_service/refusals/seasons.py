"""Refusals about a season."""

from dataclasses import dataclass

from . import Refusal
from .values import BadValue


class NoSuchSeason(Refusal):
    """Or one of a club that the player is not in, which they must not be able to tell."""

    code = "not_found"


@dataclass
class SeasonRunning(Refusal):
    code = "season_running"
    name: str


class SeasonOver(Refusal):
    code = "season_over"


class NotInSeason(Refusal):
    code = "not_seated"


@dataclass
class GamesPiledUp(Refusal):
    """This player has `count` games under way from the club's earlier seasons."""

    code = "too_many"
    name: str
    count: int


@dataclass
class TooFewPlayers(BadValue):
    least: int
    count: int


@dataclass
class TooManyPlayers(BadValue):
    most: int


@dataclass
class NoMemberCalled(BadValue):
    name: str


@dataclass
class PlayerTwice(BadValue):
    name: str


@dataclass
class PlayerSitsOut(BadValue):
    name: str


@dataclass
class PlayerBlocked(BadValue):
    name: str


class KeyUsedForSeason(BadValue):
    """An `Idempotency-Key` that came with another season before."""
