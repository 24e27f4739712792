"""Refusals about a club."""

from dataclasses import dataclass
from typing import Literal

from . import Refusal
from .values import BadValue


class NoSuchClub(Refusal):
    """Or one that the player is not in, which they must not be able to tell."""

    code = "not_found"


class NotOrganiser(Refusal):
    code = "not_organiser"


class IsOrganiser(Refusal):
    """They cannot leave while others remain."""

    code = "is_organiser"


@dataclass
class NoSuchMember(Refusal):
    code = "not_found"
    name: str


class NoSuchClubLink(Refusal):
    code = "not_found"


class ClubLinkEnded(Refusal):
    code = "not_found"


class SignupClubLinkEnded(Refusal):
    code = "signup_code_needed"


class RemovedFromClub(Refusal):
    code = "removed"


@dataclass
class ClubFull(Refusal):
    code = "too_many"
    most: int


@dataclass
class InTooManyClubs(Refusal):
    code = "too_many"
    most: int


@dataclass
class TooManyInvitations(Refusal):
    code = "too_many"
    most: int


@dataclass
class InvitedTooOften(Refusal):
    code = "too_many"
    address: str


class NoSuchInvitation(Refusal):
    code = "not_found"


@dataclass
class InvitationClosed(Refusal):
    """One is `gone` once it has been used or cleared out, or its club has ended."""

    code = "not_found"
    why: Literal["expired", "withdrawn", "gone"]


@dataclass
class NotAMember(BadValue):
    name: str


@dataclass
class NotAnAddress(BadValue):
    """It has no @, so it is likely a name."""

    text: str


@dataclass
class OwnAddress(BadValue):
    text: str


@dataclass
class JoinedAlready(BadValue):
    text: str


class KeyUsedForClub(BadValue):
    """An `Idempotency-Key` that came with another name before."""
