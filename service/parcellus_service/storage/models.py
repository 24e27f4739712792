"""Every table, as a typed model. A change here needs a migration.

Statements are built from the models and run by `Transaction`. There is no ORM session, since `Store` begins and ends
transactions itself.
"""

from datetime import datetime
from typing import TYPE_CHECKING

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import ForeignKey, Index, MetaData, Text, false, orm, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from .moments import Moment

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


class Base(DeclarativeBase):
    metadata = metadata
    registry = orm.registry(metadata=metadata, type_annotation_map={str: Text, datetime: Moment})


db = SQLAlchemy(model_class=Base)

# Type checkers cannot follow a base class that is made at run time.
if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


class PlayerRow(Model):
    __tablename__ = "players"
    __table_args__ = (_partial_index("ix_players_joined_to", "joined_to", where="joined_to IS NOT NULL"),)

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
        _partial_index("ix_games_expiry", "expires_at", where="expires_at IS NOT NULL"),
        _partial_index("ix_games_unfinished", "id", where="expires_at IS NOT NULL"),
        _partial_index("ix_games_title_by", "title_by", where="title_by IS NOT NULL"),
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
        _partial_index("ix_seats_turns", "player_id", "deadline", where="turn IS NOT NULL"),
        _partial_index("ix_seats_invited", "invited", where="invited IS NOT NULL"),
        _partial_index("ix_seats_due", "due_at", where="due_at IS NOT NULL"),
        _partial_index("ix_seats_thinking", "think_at", where="think_at IS NOT NULL"),
        _partial_index(
            "ix_seats_thinking_for", "think_for_human", "think_for", "think_at", where="think_at IS NOT NULL"
        ),
        Index("ix_seats_open", "created_at", sqlite_where=text("open = 1"), postgresql_where=text("open")),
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
        _partial_index("ix_reviews_due", "player_id", "due_at", where="due_at IS NOT NULL"),
        _partial_index("ix_reviews_unfinished", "asked_at", where="edition IS NULL"),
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


class MuteRow(Model):
    __tablename__ = "mutes"

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    muted_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)


class TalkMailedRow(Model):
    """The last message that needs no more mail to a seat: it has gone in one, or was read at the table."""

    __tablename__ = "talk_mailed"

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    up_to: Mapped[int]
    # When talk last went in a mail of its own.
    own_mail_at: Mapped[datetime | None]
    # The last that was read at the table.
    read_up_to: Mapped[int] = mapped_column(server_default="0")


class TalkReceiptRow(Model):
    """What became of the talk in a reply, until its sender's next mail tells them."""

    __tablename__ = "talk_receipts"

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    game_id: Mapped[str]
    passed_on: Mapped[str | None]
    kept_back: Mapped[str | None]
    created_at: Mapped[datetime]


class IdempotencyKeyRow(Model):
    __tablename__ = "idempotency_keys"

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str]
    game_id: Mapped[str]


class NoticeRow(Model):
    """The outbox. A notice says what to tell whom; the words are found when it is sent."""

    __tablename__ = "notices"
    __table_args__ = (
        Index("ix_notices_of_player", "player_id", "channel", "created_at"),
        _partial_index("ix_notices_later", "channel", "due_at", where="due_at IS NOT NULL AND lane = 0"),
        _partial_index(
            "ix_notices_in_line", "channel", "lane", "address", "created_at", where="due_at IS NOT NULL AND lane > 0"
        ),
        _partial_index("ix_notices_closed", "state", "closed_at", where="closed_at IS NOT NULL"),
        _partial_index("ix_notices_unsent", "game_id", where="due_at IS NOT NULL"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    channel: Mapped[str] = mapped_column(server_default="mail")
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"))
    # For a webhook or a push subscription, its id.
    address: Mapped[str]
    game_id: Mapped[str | None]
    seat: Mapped[int | None]
    turn: Mapped[int | None]
    details: Mapped[str]
    created_at: Mapped[datetime]
    state: Mapped[str]
    # When to try next, or when the sender's lease ends. Null once nothing more will be tried.
    due_at: Mapped[datetime | None]
    attempts: Mapped[int]
    last_error: Mapped[str | None]
    closed_at: Mapped[datetime | None]
    # Where it stands while it is due or under way. Else 0.
    lane: Mapped[int] = mapped_column(server_default="0")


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


class MailboxRow(Model):
    __tablename__ = "mailboxes"

    id: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(unique=True)
    stopped: Mapped[bool]
    bounced: Mapped[bool]
    confirmed_at: Mapped[datetime | None]


class SeatTokenRow(Model):
    __tablename__ = "tickets"
    __table_args__ = (
        Index("ix_tickets_turn", "game_id", "seat", "turn"),
        _partial_index("ix_tickets_aging", "created_at", where="turn > 0"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    game_id: Mapped[str]
    seat: Mapped[int]
    purpose: Mapped[str] = mapped_column(server_default="reply")
    # Every mail that carried it has had a row in `sent_mails`.
    fingerprinted: Mapped[bool] = mapped_column(server_default=false())
    # It came from a backup, so a mail that carried it may have lost that row.
    restored: Mapped[bool] = mapped_column(server_default=false())
    # For a mail that asks something, which has a token to itself: what the answer does.
    question: Mapped[str | None]
    turn: Mapped[int | None]
    address: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[datetime]


class SentMailRow(Model):
    """What a mail said, as hashes, so that it is known again when a reply quotes it. Its id is its notice's."""

    __tablename__ = "sent_mails"

    id: Mapped[str] = mapped_column(primary_key=True)
    ticket_id: Mapped[str] = mapped_column(ForeignKey("tickets.id", ondelete="CASCADE"), index=True)
    fingerprint: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(index=True)


class ReplyRow(Model):
    """Messages that have had their effect."""

    __tablename__ = "replies"

    ticket_id: Mapped[str] = mapped_column(ForeignKey("tickets.id", ondelete="CASCADE"), primary_key=True)
    message: Mapped[str] = mapped_column(primary_key=True)


class TallyRow(Model):
    __tablename__ = "tallies"

    what: Mapped[str] = mapped_column(primary_key=True)
    item: Mapped[str] = mapped_column(primary_key=True)
    until: Mapped[datetime] = mapped_column(index=True)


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


class WakeupRow(Model):
    """What SQLite has in place of NOTIFY."""

    __tablename__ = "wakeups"

    id: Mapped[str] = mapped_column(primary_key=True)
    topics: Mapped[str]


class HeartbeatRow(Model):
    """One row: when clocks last counted fairly, and when the mailbox of replies, if there is one, was last read."""

    __tablename__ = "heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[datetime]
    mailbox_at: Mapped[datetime | None]
    # The end of the last gap of over a day, which may have been a wrong clock.
    leapt_at: Mapped[datetime | None]
    # While a node's clock is far behind: its time, its time when that began, and `at` when it last said so.
    slow_at: Mapped[datetime | None]
    slow_since: Mapped[datetime | None]
    slow_noted_at: Mapped[datetime | None]


class ClockShiftRow(Model):
    """A jump in time for which stored moments are still being moved: see `Shift`."""

    __tablename__ = "clock_shifts"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    began: Mapped[datetime]
    ended: Mapped[datetime]
    slow_since: Mapped[datetime | None]
    # How far it has come: a step, and within that a game's id or a moment.
    step: Mapped[int]
    done_to: Mapped[str]


class InstallationRow(Model):
    """One row."""

    __tablename__ = "installation"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    key_mark: Mapped[str | None]
    # The private key that signs pushes. Browsers subscribe to its public half, so it outlasts the secret key.
    push_key: Mapped[str | None]
    restored_at: Mapped[datetime | None]
