"""Whether an address may be sent a notice now."""

from ...notices.claims import Notice
from ...notices.failures import Deferred
from ...players.codes import CodeNotice
from ...players.mailboxes import UNCONFIRMED_MAILS, UNCONFIRMED_MAILS_A_DAY, Mailbox
from ...players.player import owner_of
from ...storage.quotas import spend_quota
from ...storage.store import Transaction

QUESTIONS_A_DAY_WHEN_BLOCKED = 3
INVITATIONS_A_DAY = 30


def admitted(tx: Transaction, notice: Notice, mailbox: Mailbox) -> bool:
    """False if never. Raises `Deferred` if not yet."""
    owner = owner_of(tx, notice.address)
    if notice.details.reopens_mailbox and mailbox.blocked:
        # These are the only ways to turn mail on again, but must not become ways to pester.
        if owner and owner.id != notice.player_id:
            return False
        # A code was counted when it was asked for, so that whoever asked could be told.
        counted = isinstance(notice.details, CodeNotice)
        if not counted and not _within(tx, notice, f"codes:{mailbox.id}", QUESTIONS_A_DAY_WHEN_BLOCKED):
            return False
    elif mailbox.bounced or (mailbox.stopped and not notice.details.is_farewell):
        return False
    if notice.details.unasked and not _within(tx, notice, f"invited:{mailbox.id}", INVITATIONS_A_DAY):
        return False
    if owner is None and not _within(tx, notice, UNCONFIRMED_MAILS, UNCONFIRMED_MAILS_A_DAY):
        raise Deferred(f"{UNCONFIRMED_MAILS_A_DAY} mails have gone to unconfirmed addresses within a day")
    return True


def _within(tx: Transaction, notice: Notice, what: str, limit: int) -> bool:
    return spend_quota(tx, what, limit, item=notice.id) is None
