"""Refusals about ratings, in words."""

from ..refusals import Refusal
from ..refusals.values import BadValue


def explain(refusal: Refusal) -> str | None:
    return None


def what_is_wrong(fault: BadValue) -> str | None:
    return None
