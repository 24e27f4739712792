"""The outbox, and what is remembered of mail that was sent or received."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from .base import Model, partial_index


class NoticeRow(Model):
    """The outbox. A notice says what to tell whom; the words are found when it is sent."""

    __tablename__ = "notices"
    __table_args__ = (
        Index("ix_notices_of_player", "player_id", "channel", "created_at"),
        partial_index("ix_notices_later", "channel", "due_at", where="due_at IS NOT NULL AND lane = 0"),
        partial_index(
            "ix_notices_in_line", "channel", "lane", "address", "created_at", where="due_at IS NOT NULL AND lane > 0"
        ),
        partial_index("ix_notices_closed", "state", "closed_at", where="closed_at IS NOT NULL"),
        partial_index("ix_notices_unsent", "game_id", where="due_at IS NOT NULL"),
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


class MailboxRow(Model):
    __tablename__ = "mailboxes"

    id: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(unique=True)
    stopped: Mapped[bool]
    bounced: Mapped[bool]
    confirmed_at: Mapped[datetime | None]
    # Chosen in reply to an invitation. Once the address has a player, theirs counts.
    language: Mapped[str | None]


class SeatTokenRow(Model):
    __tablename__ = "tickets"
    __table_args__ = (
        Index("ix_tickets_turn", "game_id", "seat", "turn"),
        partial_index("ix_tickets_aging", "created_at", where="turn > 0"),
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
