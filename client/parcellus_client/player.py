"""A player's own account."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from parcellus_client.answer import Answer


def _settable(values: str, meaning: str) -> dict[str, str]:
    """For the help of `parcellus set`."""
    return {"values": values, "meaning": meaning}


@dataclass(frozen=True, kw_only=True)
class Player(Answer):
    name: str = field(metadata=_settable("NAME", "what the others see"))
    kind: str
    email: str | None = field(metadata=_settable("ADDRESS|none", "it counts once its code is confirmed"))
    email_confirmed: bool
    notify_email: bool = field(metadata=_settable("on|off", "mail me when it is my turn"))
    auto_accept: bool = field(metadata=_settable("on|off", "accept invitations for me"))
    auto_pass: bool = field(
        metadata=_settable("on|off", "pass for me when no card fits (the others may tell from its speed)")
    )
    email_bounced: bool = False
    email_stopped: bool = False
    away_until: datetime | None = field(
        default=None, metadata=_settable("TIME|off", "hold my deadlines: 36h, 3d or a date")
    )
    time_zone: str | None = field(
        default=None, metadata=_settable("ZONE|none", "for the times that I am shown, such as Europe/Oslo")
    )
    language: str = field(
        default="en", metadata=_settable("CODE|NAME", "of my pages, mail and notifications, but not of this command")
    )
    webhook_url: str | None = field(default=None, repr=False)
    webhook_format: str = "standard"
    webhook_off: str | None = None
    # Only in the answer that sets the URL.
    webhook_secret: str | None = field(default=None, repr=False)
    id: str | None = None
    previous_email: str | None = None

    _readers: ClassVar = {"away_until": datetime.fromisoformat}

    @property
    def confirmed_email(self) -> str | None:
        """The address that logs in, which is the earlier one during a change. A guest has none."""
        return self.email if self.email_confirmed else self.previous_email


@dataclass(frozen=True, kw_only=True)
class CodeOwner(Answer):
    """The player whom a login code is for."""

    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Login(Answer):
    """A player with a fresh token, which the server never shows again."""

    player: Player
    token: str = field(repr=False)

    _readers: ClassVar = {"player": Player.from_json}


@dataclass(frozen=True, kw_only=True)
class Delivery(Answer):
    """One post to my webhook. `error` says why its last try failed."""

    id: str
    type: str
    game_id: str | None
    created_at: datetime
    state: str
    attempts: int
    error: str | None

    _readers: ClassVar = {"created_at": datetime.fromisoformat}


@dataclass(frozen=True, kw_only=True)
class PushSubscription(Answer):
    """A browser that gets my notifications. `label` is its token's, and `error` says why its last push failed."""

    id: str
    service: str
    label: str | None
    created_at: datetime
    current: bool
    error: str | None

    _readers: ClassVar = {"created_at": datetime.fromisoformat}


@dataclass(frozen=True, kw_only=True)
class Token(Answer):
    """One of my tokens. `current` marks the one in use; `token`, the secret, is there only when it is new."""

    id: str
    label: str | None
    created_at: datetime
    current: bool
    token: str | None = field(default=None, repr=False)

    _readers: ClassVar = {"id": str, "created_at": datetime.fromisoformat}
