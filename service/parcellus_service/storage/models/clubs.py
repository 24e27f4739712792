"""Clubs and their members."""

from datetime import datetime

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model


class ClubRow(Model):
    __tablename__ = "clubs"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    organiser_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    # Renewing the link raises this, which ends the link before.
    link_number: Mapped[int]
    created_at: Mapped[datetime]


class ClubMemberRow(Model):
    __tablename__ = "club_members"

    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)
    joined_at: Mapped[datetime]
    # They are left out of the next season that starts, which clears this.
    sits_out: Mapped[bool] = mapped_column(server_default=false())
