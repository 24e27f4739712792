"""Players, and what belongs to their accounts."""

from datetime import datetime

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model, partial_index


class PlayerRow(Model):
    __tablename__ = "players"
    __table_args__ = (partial_index("ix_players_joined_to", "joined_to", where="joined_to IS NOT NULL"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    email: Mapped[str | None]
    # Set only by confirming, so that a mere claim to an address blocks nobody.
    confirmed_key: Mapped[str | None] = mapped_column(unique=True)
    # An address that takes the place of a confirmed `email` once it is confirmed too.
    next_email: Mapped[str | None]
    auto_accept: Mapped[bool]
    auto_pass: Mapped[bool]
    notify_email: Mapped[bool]
    away_until: Mapped[datetime | None]
    time_zone: Mapped[str | None]
    language: Mapped[str] = mapped_column(server_default="en")
    webhook_format: Mapped[str] = mapped_column(server_default="standard")
    # The id of the player's webhook while it is switched on, so that a move needs no look at `webhooks`.
    live_webhook: Mapped[str | None]
    # Whether they have ever had a push subscription, so that the others' moves need no look at `push_subscriptions`.
    uses_push: Mapped[bool] = mapped_column(server_default=false())
    blocked: Mapped[bool] = mapped_column(server_default=false())
    left: Mapped[bool] = mapped_column(server_default=false())
    # For a guest who has left by bringing their games to another player. Logs still hold the guest's id.
    joined_to: Mapped[str | None]
    # A newcomer whose mail gave no name has a made-up one until they choose.
    needs_name: Mapped[bool] = mapped_column(server_default=false())
    created_at: Mapped[datetime]


class TokenRow(Model):
    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str]
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    label: Mapped[str | None]
    created_at: Mapped[datetime]


class CodeRow(Model):
    __tablename__ = "codes"

    id: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    purpose: Mapped[str]
    # Null for a blank: see `send_login_code`.
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    address: Mapped[str]
    expires_at: Mapped[datetime]


class MuteRow(Model):
    __tablename__ = "mutes"

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    muted_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)


class WebhookRow(Model):
    __tablename__ = "webhooks"

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), unique=True)
    url: Mapped[str]
    failures: Mapped[int]
    failing_since: Mapped[datetime | None]
    off_because: Mapped[str | None]
    # The end of the wait that its last `Retry-After` asked for.
    not_before: Mapped[datetime | None]


class PushSubscriptionRow(Model):
    """A browser that is told of its player's games. It goes with the token that made it, as at logging out."""

    __tablename__ = "push_subscriptions"

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    token_digest: Mapped[str] = mapped_column(ForeignKey("tokens.digest", ondelete="CASCADE"), index=True)
    # Of the endpoint and both keys, which only the browser itself knows together.
    digest: Mapped[str] = mapped_column(index=True)
    endpoint: Mapped[str]
    p256dh: Mapped[str]
    auth: Mapped[str]
    created_at: Mapped[datetime]
    # Since the last push that was taken.
    failures: Mapped[int]
    failing_since: Mapped[datetime | None]
    last_error: Mapped[str | None]


class ChoreRow(Model):
    """What a change to an account has still to do: see `players/chores.py`."""

    __tablename__ = "chores"

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    # The last game that it has dealt with.
    status: Mapped[str | None]
    created_at: Mapped[datetime | None]
    game_id: Mapped[str | None]
