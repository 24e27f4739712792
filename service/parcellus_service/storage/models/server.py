"""What the server keeps for itself."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from .base import Model


class TallyRow(Model):
    __tablename__ = "tallies"

    what: Mapped[str] = mapped_column(primary_key=True)
    item: Mapped[str] = mapped_column(primary_key=True)
    until: Mapped[datetime] = mapped_column(index=True)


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
