"""Ratings, which are a cache of the results of rated games.

A rating goes by its `line`: the id of the player who first had it, or a house bot's name. So a player takes over a
guest's rating, with its history, by a change to one row. No column is a foreign key, since its check would wait for a
player under the ratings' lock.
"""

from datetime import datetime

from sqlalchemy import BigInteger, Double, Index
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model, partial_index


class RatingRow(Model):
    __tablename__ = "ratings"
    __table_args__ = (partial_index("ix_ratings_board", "board", "rating", "player_id", where="board IS NOT NULL"),)

    line: Mapped[str] = mapped_column(primary_key=True)
    # Null for a house bot, and for a guest who joined a player who had a rating.
    player_id: Mapped[str | None] = mapped_column(index=True)
    # The player's kind, while they are listed.
    board: Mapped[str | None]
    # `mu`, as it is shown.
    rating: Mapped[int]
    mu: Mapped[float] = mapped_column(Double)
    sigma: Mapped[float] = mapped_column(Double)
    games: Mapped[int]
    wins: Mapped[int]


class RatingChangeRow(Model):
    """What a game did to one seat's rating. The columns after `place` are null only while `rebuild` is at work."""

    __tablename__ = "rating_changes"
    __table_args__ = (
        Index("ix_rating_changes_order", "serial", "game_id"),
        Index("ix_rating_changes_history", "line", "number"),
    )

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # The order in which games count: see `ratings/recording.py`.
    serial: Mapped[int] = mapped_column(BigInteger)
    finished_at: Mapped[datetime]
    line: Mapped[str]
    place: Mapped[int]
    # Which of the line's games this is, from 1.
    number: Mapped[int | None]
    mu_before: Mapped[float | None] = mapped_column(Double)
    mu: Mapped[float | None] = mapped_column(Double)
    sigma: Mapped[float | None] = mapped_column(Double)


class RatingRecordRow(Model):
    """How often `line` came ahead of, level with and behind `other`."""

    __tablename__ = "rating_records"

    line: Mapped[str] = mapped_column(primary_key=True)
    other: Mapped[str] = mapped_column(primary_key=True)
    ahead: Mapped[int]
    level: Mapped[int]
    behind: Mapped[int]
