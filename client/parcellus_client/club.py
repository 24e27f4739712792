"""A club as its members see it, and as someone with its link does."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from parcellus_client.answer import Answer, each


@dataclass(frozen=True, kw_only=True)
class ClubInvitation(Answer):
    """`to` is the address as it was typed, and `state` is `open`, `declined` or `undelivered`."""

    id: str
    to: str
    state: str
    expires_at: datetime

    _readers: ClassVar = {"expires_at": datetime.fromisoformat}


@dataclass(frozen=True, kw_only=True)
class Club(Answer):
    """Players are given by name. `invite_url` and `invitations` are None for all but the organiser."""

    id: str
    name: str
    created_at: datetime
    organiser: str
    members: tuple[str, ...]
    sitting_out: tuple[str, ...] = ()
    invite_url: str | None = field(default=None, repr=False)
    invitations: tuple[ClubInvitation, ...] | None = None

    _readers: ClassVar = {
        "created_at": datetime.fromisoformat,
        "members": tuple,
        "sitting_out": tuple,
        "invitations": each(ClubInvitation),
    }

    @property
    def is_mine(self) -> bool:
        """I am its organiser."""
        return self.invite_url is not None


@dataclass(frozen=True, kw_only=True)
class ClubPreview(Answer):
    """What a club's link shows."""

    name: str
    organiser: str
    member_count: int
