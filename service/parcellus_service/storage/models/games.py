"""Games: the log, its cache, and what is kept beside it."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, Index, false, text
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model, partial_index


class EventRow(Model):
    """The truth about every game. Rows are only ever added."""

    __tablename__ = "events"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    type: Mapped[str]
    version: Mapped[int]
    at: Mapped[datetime]
    data: Mapped[str]


class DealRow(Model):
    """A cache of the log: how things stood as each deal began."""

    __tablename__ = "deals"
    __table_args__ = (Index("ix_deals_number", "game_id", "number"), {"sqlite_with_rowid": False})

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    number: Mapped[int]
    score_0: Mapped[int]
    score_1: Mapped[int]
    score_2: Mapped[int]
    # A bit for each seat that the stand-in had.
    stand_ins: Mapped[int]


class GameRow(Model):
    """The snapshot and `finished_at` are a cache of the log."""

    __tablename__ = "games"
    __table_args__ = (
        partial_index("ix_games_expiry", "expires_at", where="expires_at IS NOT NULL"),
        partial_index("ix_games_unfinished", "id", where="expires_at IS NOT NULL"),
        partial_index("ix_games_title_by", "title_by", where="title_by IS NOT NULL"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    snapshot: Mapped[str]
    # When to look next at whether the game has been left hanging.
    expires_at: Mapped[datetime | None]
    # Before the deal, when the table stops waiting for its seats to be taken.
    waits_until: Mapped[datetime | None]
    rematch: Mapped[str | None]
    rematch_of: Mapped[str | None]
    # When it was won or abandoned.
    finished_at: Mapped[datetime | None]
    title: Mapped[str | None]
    # The player who wrote it, and with whom it goes. In a rematch that need not be the creator.
    title_by: Mapped[str | None]
    last_message: Mapped[int] = mapped_column(server_default="0")
    # For a game whose first event does not say so, such as a rematch.
    met_in_lobby: Mapped[bool] = mapped_column(server_default=false())
    # A copy of its row in `restore_marks`, so that a move needs no look there.
    restore_marks: Mapped[str | None]


class RestoreMarksRow(Model):
    """What sets a game's turn ids apart from those that a restore has lost."""

    __tablename__ = "restore_marks"

    game_id: Mapped[str] = mapped_column(primary_key=True)
    marks: Mapped[str]


class SeatRow(Model):
    """A cache of the log as far as `turn`, for finding a player's games. The rest is data beside the log."""

    __tablename__ = "seats"
    __table_args__ = (
        Index("ix_seats_games", "player_id", "created_at", "game_id"),
        Index("ix_seats_games_by_status", "player_id", "status", "created_at", "game_id"),
        Index("ix_seats_shelves", "player_id", "shelf", "shelved_at", "game_id"),
        partial_index("ix_seats_turns", "player_id", "deadline", where="turn IS NOT NULL"),
        partial_index("ix_seats_invited", "invited", where="invited IS NOT NULL"),
        partial_index("ix_seats_rated_as", "rated_as", "created_at", where="rated_as IS NOT NULL"),
        partial_index("ix_seats_due", "due_at", where="due_at IS NOT NULL"),
        partial_index("ix_seats_thinking", "think_at", where="think_at IS NOT NULL"),
        partial_index(
            "ix_seats_thinking_for", "think_for_human", "think_for", "think_at", where="think_at IS NOT NULL"
        ),
        Index("ix_seats_open", "created_at", sqlite_where=text("open = 1"), postgresql_where=text("open")),
        Index(
            "ix_seats_ladder",
            "ladder",
            "created_at",
            "game_id",
            sqlite_where=text("open = 1"),
            postgresql_where=text("open"),
        ),
        {"sqlite_with_rowid": False},
    )

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    created_at: Mapped[datetime]
    status: Mapped[str]
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"))
    # Which of its player's lists the game is in, and its place there: when it ended, or else when it was made.
    shelf: Mapped[str | None]
    shelved_at: Mapped[datetime | None]
    # The result, once the game is won.
    place: Mapped[int | None]
    score: Mapped[int | None]
    open: Mapped[bool] = mapped_column(server_default=false())
    # An open seat at a ladder table.
    ladder: Mapped[bool] = mapped_column(server_default=false())
    # For the bounds on a player's unfinished games: see `counts_as`.
    counts_as: Mapped[str | None]
    turn: Mapped[int | None]
    since: Mapped[datetime | None]
    deadline: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    # The rest of the turn's clock: see `TurnClock`.
    refilled: Mapped[bool] = mapped_column(server_default=false())
    remailed_at: Mapped[datetime | None]
    mailed_deadline: Mapped[datetime | None]
    # For a house bot that thinks: when its turn opened, or when the lease of whoever took it up ends.
    think_at: Mapped[datetime | None]
    # The player whose share of the house that turn takes. Empty if that is not known.
    think_for: Mapped[str] = mapped_column(server_default="")
    think_for_human: Mapped[bool] = mapped_column(server_default=false())
    last_move: Mapped[int]
    misses: Mapped[int] = mapped_column(server_default="0")
    standing_order: Mapped[str | None]
    order_takes: Mapped[bool] = mapped_column(server_default=false())
    # When the player last acted here by page, command or API.
    at_table_at: Mapped[datetime | None]
    # The address that the seat is offered to, until it is accepted. `player_id` is then that address's owner, if any.
    invited: Mapped[str | None]
    # That address or the player's name, as the creator typed it.
    invited_as: Mapped[str | None]
    # The invitation is from a player whom the invited one has muted.
    hidden: Mapped[bool] = mapped_column(server_default=false())
    # The invitation was past a daily limit, and nobody is told of it: see `Chair.quiet`.
    quiet: Mapped[str | None]
    # The line of the rating for which a player's result counted. The log cannot tell, once a guest has joined a player.
    rated_as: Mapped[str | None]
    # See `Allowance`. Both are null until an absence meets a turn of a rated game or a season's.
    away_spent: Mapped[int | None] = mapped_column(BigInteger)
    held_until: Mapped[datetime | None]


class MessageRow(Model):
    """Table talk. It is kept apart from the log, so that it can be erased."""

    __tablename__ = "messages"

    game_id: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    seat: Mapped[int]
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    at: Mapped[datetime]
    text: Mapped[str]
    # Its `Idempotency-Key`.
    key: Mapped[str | None]


class ShareRow(Model):
    """A game's newest watch link. It is not in `games`, so that `rebuild` can make that row afresh."""

    __tablename__ = "shares"

    game_id: Mapped[str] = mapped_column(primary_key=True)
    # Signs this game's links. A link shows nothing that this database does not hold anyway.
    secret: Mapped[str]
    number: Mapped[int]
    # The seat that made the link. Null once it is ended.
    made_by: Mapped[int | None]


class ReviewRow(Model):
    """A seat's review, from when it is asked for. With neither `due_at` nor `decisions`, it has been given up."""

    __tablename__ = "reviews"
    __table_args__ = (
        Index("ix_reviews_of_player", "player_id", "asked_at"),
        partial_index("ix_reviews_due", "player_id", "due_at", where="due_at IS NOT NULL"),
        partial_index("ix_reviews_unfinished", "asked_at", where="edition IS NULL"),
    )

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"))
    asked_at: Mapped[datetime]
    # When to try next, or when the lease of whoever took it up ends. Null once nothing more will be tried.
    due_at: Mapped[datetime | None]
    attempts: Mapped[int]
    # These two are written together: the name of the weights that judged, and a JSON list of `Decision`.
    edition: Mapped[str | None]
    decisions: Mapped[str | None]


class IdempotencyKeyRow(Model):
    __tablename__ = "idempotency_keys"

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str]
    game_id: Mapped[str]
