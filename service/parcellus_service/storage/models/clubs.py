"""Clubs, their members, and the invitations and tokens that their mail carries."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model


class ClubRow(Model):
    __tablename__ = "clubs"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    # Always a member. A foreign key would wait for an heir who is leaving, and who waits for this club's lock.
    organiser_id: Mapped[str] = mapped_column(index=True)
    # Renewing the link raises this, which ends the link before.
    link_number: Mapped[int]
    created_at: Mapped[datetime]
    # Hashes of the `Idempotency-Key` and the name that it was made with.
    made_with: Mapped[str | None]


class ClubMemberRow(Model):
    __tablename__ = "club_members"

    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)
    joined_at: Mapped[datetime]
    # They are left out of the next season that starts, which clears this.
    sits_out: Mapped[bool] = mapped_column(server_default=false())


class ClubRemovalRow(Model):
    """Someone who was removed. The link and any invitation of that time do not let them in again."""

    __tablename__ = "club_removals"

    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True)
    # Like the organiser's, it is written under the club's lock, and so has no foreign key.
    player_id: Mapped[str] = mapped_column(primary_key=True, index=True)
    link_number: Mapped[int]
    removed_at: Mapped[datetime]


class ClubInvitationRow(Model):
    """To an address. It names no player, and goes once it is accepted."""

    __tablename__ = "club_invitations"
    __table_args__ = (UniqueConstraint("club_id", "address"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"))
    address: Mapped[str] = mapped_column(index=True)
    typed: Mapped[str]
    state: Mapped[str]
    invited_by: Mapped[str]
    invited_at: Mapped[datetime] = mapped_column(index=True)


class ClubTokenRow(Model):
    """A secret in one mail about a club. It outlasts the club, so that a late reply is still answered."""

    __tablename__ = "club_tokens"

    notice_id: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    club_id: Mapped[str]
    address: Mapped[str] = mapped_column(index=True)
    # What a yes to that mail would answer.
    question: Mapped[str | None]
    # What the mail said, as in `sent_mails`.
    fingerprint: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(index=True)
