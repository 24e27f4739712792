"""Whether an address may be sent a notice now."""

from ...notices.claims import Notice
from ...notices.failures import Deferred
from ...players.mailboxes import Mailbox
from ...players.player import owner_of
from ...storage.quotas import spend_quota
from ...storage.store import Transaction

UNCONFIRMED_MAILS_A_DAY = 200
CODES_A_DAY_WHEN_BLOCKED = 3
INVITATIONS_A_DAY = 30


def admitted(tx: Transaction, notice: Notice, mailbox: Mailbox) -> bool:
    """False if never. Raises `Deferred` if not yet."""
    owner = owner_of(tx, notice.address)
    if notice.details.reopens_mailbox and mailbox.blocked:
        # A code is the only way to turn mail on again, but must not become a way to pester.
        if owner and owner.id != notice.player_id:
            return False
        if not _within(tx, notice, f"codes:{mailbox.id}", CODES_A_DAY_WHEN_BLOCKED):
            return False
    elif mailbox.bounced or (mailbox.stopped and not notice.details.is_farewell):
        return False
    if notice.details.unasked and not _within(tx, notice, f"invited:{mailbox.id}", INVITATIONS_A_DAY):
        return False
    if owner is None and not _within(tx, notice, "unconfirmed", UNCONFIRMED_MAILS_A_DAY):
        raise Deferred(f"{UNCONFIRMED_MAILS_A_DAY} mails have gone to unconfirmed addresses within a day")
    return True


def _within(tx: Transaction, notice: Notice, what: str, limit: int) -> bool:
    return spend_quota(tx, what, limit, item=notice.id) is None
