"""Seasons, their players and their tables. They go with their club, and their games do not."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model, partial_index

_RUNNING = text("finished_at IS NULL")


class SeasonRow(Model):
    __tablename__ = "seasons"
    __table_args__ = (
        Index("ix_seasons_of_club", "club_id", "number", unique=True),
        Index("ix_seasons_running", "club_id", unique=True, sqlite_where=_RUNNING, postgresql_where=_RUNNING),
        partial_index("ix_seasons_due", "due_at", where="due_at IS NOT NULL"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"))
    # From 1 in each club.
    number: Mapped[int]
    name: Mapped[str]
    planned_rounds: Mapped[int]
    round_seconds: Mapped[int]
    rated: Mapped[bool]
    rules: Mapped[str]
    turn_seconds: Mapped[int]
    created_at: Mapped[datetime]
    # The organiser's id with their `Idempotency-Key`, and a digest of what they asked for.
    key: Mapped[str | None]
    fingerprint: Mapped[str]
    # The latest round that has started, or 0.
    round: Mapped[int]
    round_started_at: Mapped[datetime]
    # Fewer than planned once too few players are left.
    last_round: Mapped[int]
    # The rounds to come, and for whom they were planned.
    plan: Mapped[str | None]
    # The latest round whose news is queued. That of round 0 is the season's start.
    told_round: Mapped[int]
    # When the worker looks next, if no game nudges it sooner.
    due_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    ended_by_organiser: Mapped[bool]
    # How each game stood when the season finished. Until then the games themselves are read.
    results: Mapped[str | None]


class SeasonPlayerRow(Model):
    __tablename__ = "season_players"

    season_id: Mapped[str] = mapped_column(ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True)
    # What the schedule and the tables call them.
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # No foreign key: it would wait, with the club locked, for a player who is leaving and wants that lock.
    player_id: Mapped[str]
    sits_out: Mapped[bool]


class SeasonTableRow(Model):
    __tablename__ = "season_tables"

    season_id: Mapped[str] = mapped_column(ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # Players by their number in the season. Null is the house.
    seat_0: Mapped[int | None]
    seat_1: Mapped[int | None]
    seat_2: Mapped[int | None]
    # Null until it is dealt.
    game_id: Mapped[str | None] = mapped_column(unique=True)
    failures: Mapped[int]


class SeasonNudgeRow(Model):
    """A game has ended or paused. With a row of its own and no foreign key, a move waits for no lock to say so."""

    __tablename__ = "season_nudges"

    id: Mapped[str] = mapped_column(primary_key=True)
    season_id: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[datetime]


class SeasonNewsRow(Model):
    """News that some of the club's members have still to be given."""

    __tablename__ = "season_news"

    season_id: Mapped[str] = mapped_column(ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    final: Mapped[bool] = mapped_column(primary_key=True)
    # The id of the last member who has it.
    told_up_to: Mapped[str]
    due_at: Mapped[datetime]
