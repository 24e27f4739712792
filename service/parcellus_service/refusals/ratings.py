"""Refusals about ratings and rated games."""

from dataclasses import dataclass

from . import Refusal
from .values import BadValue


class RatedPractice(BadValue):
    pass


@dataclass
class RatedTarget(BadValue):
    least: int


class RatedWithoutClock(BadValue):
    pass


@dataclass
class RatedTooFast(BadValue):
    least_seconds: int


class NoHintsWhenRated(Refusal):
    code = "no_hints"


@dataclass
class TooManyRatedAlone(Refusal):
    """Unfinished rated games against the house alone."""

    code = "too_many"
    most: int


class NoSuchRatedPlayer(Refusal):
    """Or one whom the asker may not see, which they must not be able to tell."""

    code = "not_found"
