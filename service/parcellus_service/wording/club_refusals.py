"""Refusals about clubs, in words."""

from ..refusals import Refusal, clubs
from ..refusals.values import BadValue
from .language import _


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case clubs.NoSuchClub():
            return _("You are in no such club.")
        case clubs.NotOrganiser():
            return _("Only the club's organiser can do that.")
    return None


def what_is_wrong(fault: BadValue) -> str | None:
    return None
