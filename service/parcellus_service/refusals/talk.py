"""Refusals about table talk and mutes."""

from dataclasses import dataclass

from . import Refusal


class NotSeated(Refusal):
    code = "not_seated"


class NoSuchMessage(Refusal):
    """Or one that somebody else said."""

    code = "not_found"


@dataclass
class TooManyMessages(Refusal):
    code = "too_many"
    most: int


@dataclass
class NobodyToMute(Refusal):
    code = "not_found"
    name: str


@dataclass
class TooManyMutes(Refusal):
    code = "too_many"
    most: int
