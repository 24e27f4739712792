"""Whether an address takes our mail. This goes by address, since someone who is only invited has no player."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select, update
from sqlalchemy.dialects import postgresql, sqlite

from ..addresses import address_key
from ..storage.ids import new_id
from ..storage.models import MailboxRow
from ..storage.store import Transaction
from .player import Player

_BY_ADDRESS = select(MailboxRow.id, MailboxRow.stopped, MailboxRow.bounced, MailboxRow.language).where(
    MailboxRow.address == bindparam("key")
)


@dataclass(frozen=True, slots=True)
class Mailbox:
    # In the unsubscribe link. It is good for nothing else, since mail providers keep such links.
    id: str = ""
    stopped: bool = False
    bounced: bool = False
    language: str | None = None

    @property
    def blocked(self) -> bool:
        return self.stopped or self.bounced


def mailbox_of(tx: Transaction, address: str | None) -> Mailbox:
    row = tx.execute(_BY_ADDRESS, {"key": address_key(address)}).first() if address else None
    return Mailbox(row.id, row.stopped, row.bounced, row.language) if row else Mailbox()


def mailbox_as_told_to(tx: Transaction, player: Player) -> Mailbox:
    """That an address has unsubscribed is not told to someone who has only claimed it."""
    mailbox = mailbox_of(tx, player.email)
    return Mailbox(stopped=mailbox.stopped and player.email_confirmed, bounced=mailbox.bounced)


def register_mailbox(tx: Transaction, address: str) -> Mailbox:
    if (known := mailbox_of(tx, address)).id:
        return known
    insert = sqlite.insert if tx.sqlite else postgresql.insert
    row = {"id": new_id(26), "address": address_key(address), "stopped": False, "bounced": False}
    tx.execute(insert(MailboxRow).values(row).on_conflict_do_nothing())
    return mailbox_of(tx, address)


def find_mailbox(tx: Transaction, mailbox_id: str) -> Mailbox | None:
    address = tx.execute(select(MailboxRow.address).where(MailboxRow.id == mailbox_id)).scalar()
    return mailbox_of(tx, address) if address else None


def choose_language(tx: Transaction, address: str, code: str) -> None:
    tx.execute(update(MailboxRow).where(MailboxRow.id == register_mailbox(tx, address).id).values(language=code))


def stop_mail(tx: Transaction, mailbox: Mailbox) -> str:
    """Returns its address."""
    stop = update(MailboxRow).where(MailboxRow.id == mailbox.id).values(stopped=True)
    return tx.execute(stop.returning(MailboxRow.address)).scalar_one()


def mark_bounced(tx: Transaction, address: str, queued_at: datetime) -> None:
    """The bounce of a mail from before the address was last confirmed is old news."""
    current = MailboxRow.confirmed_at.is_(None) | (MailboxRow.confirmed_at <= queued_at)
    tx.execute(update(MailboxRow).where(MailboxRow.address == address_key(address), current).values(bounced=True))


def reopen_mailbox(tx: Transaction, address: str) -> None:
    """Its owner has shown a code that was sent there."""
    mine = update(MailboxRow).where(MailboxRow.address == address_key(address))
    tx.execute(mine.values(stopped=False, bounced=False, confirmed_at=tx.now))
