"""Mail from machines. It never moves and is never answered, but a delivery report is believed as far as it says."""

import logging
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select, update

from ...addresses import address_key
from ...clubs.tokens import ClubToken, find_club_token
from ...games.clocks.failed_mail import make_up_for_failed_mail
from ...games.seat_tokens import SeatToken, find_seat_token
from ...games.setup.invitations import bounce_address
from ...games.store.card_table import lock_table
from ...notices.mail_failures import count_failure
from ...players.mailboxes import mailbox_of
from ...storage.models import NoticeRow
from ...storage.store import Store, Transaction
from ..parsing.bounces import Bounce, Failure
from ..parsing.incoming import Incoming

_HINTS = {
    "5.7.": "a refusal by policy; check SPF, DKIM, DMARC and the sender's reputation",
    "5.2.2": "the mailbox is full",
    "4.2.2": "the mailbox is full",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Sent:
    """A mail of ours. One that is known only by its token has no `notice_id`."""

    id: str
    notice_id: str | None
    address: str
    queued_at: datetime
    game_id: str | None
    seat: int | None
    turn: int | None

    @property
    def label(self) -> str:
        return f"Notice {self.notice_id}" if self.notice_id else f"A mail to seat {self.seat} of game {self.game_id}"


def find_reply_token(tx: Transaction, token: str) -> SeatToken | ClubToken | None:
    return find_seat_token(tx, token) or find_club_token(tx, token)


def note_bounce(store: Store, incoming: Incoming, own_token: SeatToken | ClubToken | None) -> bool:
    """Returns whether the message is about mail of ours. `own_token` is the one in its own header."""
    if (bounce := incoming.bounce()) is None:
        return own_token is not None
    with store.read() as tx:
        sent = _mail_in(tx, bounce, own_token)
    if sent is None:
        return own_token is not None
    failure = bounce.failure_of(sent.address)
    (_mark if failure.dead else _note_trouble)(store, sent, failure)
    return True


def _mail_in(tx: Transaction, bounce: Bounce, own_token: SeatToken | ClubToken | None) -> _Sent | None:
    """The proof is something that only that mail held, so that nobody can cut off another's address."""
    ours = select(NoticeRow).where(NoticeRow.id.in_(bounce.notice_ids), NoticeRow.channel == "mail")
    rows = sorted(tx.execute(ours), key=lambda row: bounce.notice_ids.index(row.id))
    found = [_Sent(it.id, it.id, address_key(it.address), it.created_at, it.game_id, it.seat, it.turn) for it in rows]
    tokens = [find_reply_token(tx, token) for token in bounce.tokens]
    if own_token and bounce.names(own_token.address):
        tokens.append(own_token)
    found += [_sent_with(it) for it in tokens if it]
    return next((sent for sent in found if bounce.names(sent.address)), found[0] if found else None)


def _sent_with(token: SeatToken | ClubToken) -> _Sent:
    if isinstance(token, ClubToken):
        return _Sent(token.notice_id, token.notice_id, token.address, token.created_at, None, None, None)
    return _Sent(token.id, None, token.address, token.created_at, token.game_id, token.seat, token.turn)


def _mark(store: Store, sent: _Sent, failure: Failure) -> None:
    with store.write() as tx:
        before = mailbox_of(tx, sent.address)
        bounce_address(tx, sent.address, sent.queued_at)
        marked = mailbox_of(tx, sent.address).bounced and not before.bounced
    if marked:
        log.warning(
            "%s came back, as there is no such address (%s). The address is marked and gets no more mail: "
            "see `parcellus-server mail bounced`.",
            sent.label,
            failure.status or "no status",
        )


def _note_trouble(store: Store, sent: _Sent, failure: Failure) -> None:
    """A report's own words are never kept: anyone may have written them, and they may repeat the mail."""
    hint = next((f": {hint}" for start, hint in _HINTS.items() if failure.status.startswith(start)), "")
    outcome = "delayed" if failure.delayed else "not delivered"
    what = f"reported as {outcome} ({failure.status or 'no status'}{hint})"
    with store.write() as tx:
        restarted = False
        if sent.game_id and sent.seat is not None and sent.turn is not None:
            table = lock_table(tx, sent.game_id)
            if table.chairs[sent.seat].replies_from == sent.address:
                restarted = make_up_for_failed_mail(tx, table, sent.seat, sent.turn)
        new = count_failure(tx, mailbox_of(tx, sent.address).id, f"{sent.id} {outcome}", failure.status)
        if new and sent.notice_id and not failure.delayed:
            tx.execute(update(NoticeRow).filter_by(id=sent.notice_id, state="sent").values(last_error=what))
    if new or restarted:
        log.warning("%s was %s.%s", sent.label, what, " Its turn's clock starts again." if restarted else "")
