"""Whether an address may be sent a notice now."""

from datetime import timedelta

from sqlalchemy import select

from ...notices.claims import Notice
from ...notices.failures import Deferred
from ...players.address_changes import AddressChange
from ...players.codes import CodeNotice
from ...players.mailboxes import Mailbox
from ...players.player import owner_of
from ...players.unconfirmed_mail import spend_share
from ...storage.models import SeatRow
from ...storage.quotas import spend_quota
from ...storage.store import Transaction

QUESTIONS_A_DAY_WHEN_BLOCKED = 3
INVITATIONS_A_DAY_BY_CLAIM = 30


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
    if owner and owner.id == notice.player_id:
        return True
    # Any other invitation was counted when it was made. Any number of players can claim one address, though.
    by_claim = notice.details.unasked and notice.player_id is not None
    if by_claim and not _within(tx, notice, f"invited:{mailbox.id}", INVITATIONS_A_DAY_BY_CLAIM):
        return False
    # An address that is told of its replacement was confirmed until then, and there is one such mail for each code.
    if owner is None and not isinstance(notice.details, AddressChange) and (wait := _charge(tx, notice)):
        raise Deferred("whoever caused it has had their share of the day's mail to unconfirmed addresses", wait)
    return True


def _charge(tx: Transaction, notice: Notice) -> timedelta | None:
    """A table's mail is charged to its creator, who chose its guests, and a club's to its organiser."""
    if isinstance(notice.details, CodeNotice):
        return spend_share(tx, "codes", notice.player_id, notice.details.code_id)
    if organiser := notice.details.charged_to:
        return spend_share(tx, "tables", organiser, notice.id)
    creator = tx.execute(select(SeatRow.player_id).filter_by(game_id=notice.game_id, seat=0)).scalar()
    return spend_share(tx, "tables", creator or notice.player_id, notice.id)


def _within(tx: Transaction, notice: Notice, what: str, limit: int) -> bool:
    return spend_quota(tx, what, limit, item=notice.id) is None
