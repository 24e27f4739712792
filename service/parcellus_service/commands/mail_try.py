"""`mail try`: playing by mail with no mail server."""

import shlex
import sys

import click

from ..addresses import address_key
from ..mail.inbound.maildir_client import Delivered, deliver_outbox, file_names, newest_first, reply
from ..mail.replies.handler import Receipt, TryLater
from ..quoting import quoted
from ..storage.store import Store
from .database import existing_store


@click.command("try")
@click.option("--to", metavar="ADDRESS", help="Take the newest mail to this address.")
@click.argument("words", nargs=-1)
def try_reply(to: str | None, words: tuple[str, ...]) -> None:
    """Show the Maildir's newest mail, and reply to it with WORDS.

    With no WORDS, a terminal is asked for them. The server need not be running.
    """
    store = existing_store()
    maildir = store.settings.maildir
    if store.settings.smtp:
        raise click.ClickException("PARCELLUS_SMTP_URL is set, so mail does not go to the Maildir. Try `mail check`.")
    deliver_outbox(store)
    mail = next((each for each in newest_first(maildir) if not to or _same(each.to, to)), None)
    if mail is None:
        raise click.ClickException(f"There is no mail{f' to {quoted(to)}' if to else ''} in {maildir} yet.")
    _show(mail)
    if not mail.reply_to:
        if words:
            raise click.ClickException("This mail takes no reply. Choose another with --to ADDRESS.")
    elif typed := " ".join(words) or _ask():
        _answer(store, mail, typed)
    else:
        _say(f"To reply: parcellus-server mail try --to {shlex.quote(mail.to)} WORDS")


def _ask() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    return str(click.prompt("Your reply (Enter for none)", default="", show_default=False)).strip()


def _answer(store: Store, mail: Delivered, words: str) -> None:
    before = file_names(store.settings.maildir)
    try:
        receipt = reply(store, mail, words)
    except TryLater:
        raise click.ClickException("The database or the disk cannot be used. Try again.") from None
    if receipt is not Receipt.HANDLED:
        raise click.ClickException(receipt.value)
    _say(f"Replied {quoted(words)} from {mail.to}.\n")
    deliver_outbox(store)
    new = list(newest_first(store.settings.maildir, but=before))[::-1]
    for answer in new:
        if _same(answer.to, mail.to):
            _show(answer)
    if not any(_same(answer.to, mail.to) for answer in new):
        _say(f"Nothing came back to {mail.to}.")
    for other in new:
        if not _same(other.to, mail.to):
            _say(f"New mail to {other.to}: {other.subject}")


def _same(address: str, other: str) -> bool:
    return address_key(address) == address_key(other)


def _show(mail: Delivered) -> None:
    rule = "-" * 72
    _say(f"{rule}\nTo: {mail.to}\nSubject: {mail.subject}\n\n{mail.text.rstrip()}\n{rule}")


def _say(text: str) -> None:
    """Nothing in a mail may steer the terminal, or fail on one that has no suit symbols."""
    safe = "".join(char if char.isprintable() or char == "\n" else " " if char.isspace() else "?" for char in text)
    encoding = sys.stdout.encoding or "ascii"
    click.echo(safe.encode(encoding, "replace").decode(encoding))
