"""Refusals about a club."""

from . import Refusal


class NoSuchClub(Refusal):
    """Or one that the player is not in, which they must not be able to tell."""

    code = "not_found"


class NotOrganiser(Refusal):
    code = "not_organiser"
