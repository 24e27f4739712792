"""Turning an address's mail off and on by reply, to a game's mail or a club's."""

from ...games.account_changes import change_player_in
from ...games.chores.running import ask_for
from ...games.setup.invitations import stop_address
from ...players.mailboxes import mailbox_of, register_mailbox, reopen_mailbox
from ...players.player import owner_of
from ...storage.store import Transaction
from ..reading.commands import Reading, Word, YesOrNo
from .outcomes import Outcome, Question


def is_about_mail(reading: Reading, about: str | None) -> bool:
    """`about` is what the mail asked."""
    answers = ((YesOrNo(True), "stop"), (YesOrNo(False), "stop"), (YesOrNo(True), "start"))
    if reading.command in (Word("stop"), Word("start")) or (reading.command, about) in answers:
        return True
    return reading.unclear is not None and reading.unclear.doubt == "may_stop"


def switch_mail(tx: Transaction, address: str, reading: Reading, about: str | None, fresh: bool) -> Outcome | None:
    """For a reply that `is_about_mail`. `fresh` is whether the question is. None if there is nothing to say."""
    command = reading.command
    if reading.unclear:
        return Outcome("unclear", doubt="may_stop", words=reading.unclear.words, question=Question("stop"))
    if command == Word("stop") or (command, about) == (YesOrNo(True), "stop"):
        return _stop(tx, address)
    if not _is_off(tx, address):
        return Outcome("mail_is_on")
    if command == YesOrNo(False):
        return None
    if command == YesOrNo(True) and fresh:
        return _start(tx, address)
    # Anyone with an old mail can send `start`. Only the address's owner gets the question.
    return Outcome("may_start", question=Question("start"))


def _stop(tx: Transaction, address: str) -> Outcome | None:
    mailbox = register_mailbox(tx, address)
    if mailbox.stopped:
        return None
    stop_address(tx, mailbox)
    return Outcome("stopped")


def _start(tx: Transaction, address: str) -> Outcome:
    """A player's turns that are waiting are mailed again."""
    reopen_mailbox(tx, address)
    owner = owner_of(tx, address)
    if owner and not owner.notify_email:
        change_player_in(tx, owner.id, {"notify_email": True})
    elif owner:
        ask_for(tx, owner.id, "mail_turns")
    return Outcome("started")


def _is_off(tx: Transaction, address: str) -> bool:
    owner = owner_of(tx, address)
    return mailbox_of(tx, address).blocked or (owner is not None and not owner.notify_email)
