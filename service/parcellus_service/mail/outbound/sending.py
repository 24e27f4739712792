"""Mail as a channel of the outbox."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...games.seat_tokens import find_seat_token
from ...games.setup.invitations import bounce_address
from ...games.talk.mailing import mark_talk_mailed
from ...notices.claims import Notice, write_down
from ...notices.delivery import Courier, Send
from ...notices.failures import Postponed, Refused, Unreachable
from ...players.mailboxes import register_mailbox
from ...players.player import hold_player
from ...storage.store import Store, Transaction
from ...wording import _
from ...wording.catalogues import language_of
from ...wording.language import speaking
from ..languages import language_for
from ..letters.letter import Letter, Link
from ..maildir import save_in_maildir
from ..reading.fingerprint import fingerprint_of
from ..replies.talk_receipts import forget_receipts
from ..sent_mails import in_language, remember_club_mail, remember_mail
from .admission import admitted
from .club_mail_first import waits_for_club_mail
from .composing import compose
from .message import as_message, render
from .smtp import SmtpConnection

Transport = Callable[[Notice, bytes], None]

log = logging.getLogger(__name__)


def mail_courier(store: Store) -> Courier:
    return Courier(store, partial(_batch, store))


@contextmanager
def _batch(store: Store) -> Iterator[Send]:
    settings = store.settings
    if settings.smtp is None:
        yield partial(send_mail, store, partial(_to_maildir, settings.maildir))
        return
    with closing(SmtpConnection(settings.smtp, settings.mail_address)) as relay:
        yield partial(send_mail, store, lambda notice, message: relay.send(notice.address, message))


def _to_maildir(maildir: Path, notice: Notice, message: bytes) -> None:
    # Names sort by age, and a second delivery after a crash replaces the first.
    name = f"{int(notice.created_at.timestamp())}.M{notice.created_at.microsecond:06}.{notice.id}"
    try:
        save_in_maildir(maildir, name, message)
    except OSError as error:
        raise Unreachable(f"cannot write to the Maildir {maildir}: {error.strerror}") from error


def send_mail(store: Store, transport: Transport, notice: Notice) -> bool:
    # A write, since the reply token and the fingerprint must be on disk before the mail is out.
    with store.write() as tx:
        if notice.player_id and not hold_player(tx, notice.player_id):
            return False
        if waits_for_club_mail(tx, notice):
            raise Postponed("it follows a mail from the player's club")
        code = language_for(tx, notice)
        with speaking(language_of(code)):
            if (letter := compose(tx, notice)) is None:
                return False
            if not admitted(tx, notice, mailbox := register_mailbox(tx, notice.address)):
                return False
            unsubscribe_url = f"{tx.settings.public_url}/unsubscribe/{mailbox.id}"
            if (notice.game_id or letter.token) and not mailbox.stopped:
                letter = replace(letter, unsubscribe=Link(_("Unsubscribe on the web"), unsubscribe_url))
            parts = render(letter)
        if letter.token:
            fingerprint = fingerprint_of(parts.subject, parts.text, parts.html, letter.echoed)
            _remember(tx, notice, letter.token, in_language(fingerprint, code))
    try:
        transport(notice, as_message(letter, parts, notice, store.settings.mail_address, unsubscribe_url, tx.now))
    except Refused:
        with store.write() as tx:
            bounce_address(tx, notice.address, tx.now)
        log.warning("The address of notice %s is marked as dead. `mail bounced` lists and clears those.", notice.id)
        raise
    if letter.talk_up_to or letter.receipts:
        # Only now, so that talk in a mail that failed is in the next try too.
        write_down(store, partial(_mark_told, notice, letter))
    return True


def _remember(tx: Transaction, notice: Notice, token: str, fingerprint: str) -> None:
    if seat_token := find_seat_token(tx, token):
        remember_mail(tx, notice.id, seat_token.id, fingerprint)
    else:
        remember_club_mail(tx, notice.id, fingerprint)


def _mark_told(notice: Notice, letter: Letter, tx: Transaction) -> None:
    if letter.talk_up_to:
        mark_talk_mailed(tx, *notice.place, letter.talk_up_to)
    forget_receipts(tx, letter.receipts)
