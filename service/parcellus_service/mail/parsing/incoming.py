"""A message that has come in. Only its header is looked at until someone asks for more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..reading.commands import Command, Unclear
from ..reading.typed import read_text
from .auto_replies import is_machine, is_ours
from .body import body_text
from .bounces import Bounce, find_bounce
from .headers import Headers, mailbox, split
from .parts import take_apart
from .tokens import find_token

__all__ = ["Bounce", "Incoming", "Unreadable", "parse"]

_MBOX_LINE = re.compile(rb"From (?![ \t]*+:)(\S*+)[^\n]*+\n")
_ANY_FIELD = re.compile(rb"^[A-Za-z][\w-]{0,80}+[ \t]*+:", re.MULTILINE)
_SAFE_ID = re.compile(r"<[!#-'*+\--9=?-Z^-~\[\]:]{1,250}>")


class Unreadable(ValueError):
    """The bytes are not a mail message at all."""


@dataclass(frozen=True, slots=True)
class Incoming:
    machine: bool
    token: str | None = field(repr=False)
    message_id: str | None
    """Safe to put in In-Reply-To."""
    sender_name: str | None
    _headers: Headers = field(repr=False)
    _body: bytes = field(repr=False)
    _own_address: str = field(repr=False)

    def bounce(self) -> Bounce | None:
        """Only for a final failure of delivery."""
        if not self.machine:
            return None
        return find_bounce(take_apart(self._headers, self._body), _author(self._headers), self._own_address)

    def read(self) -> Command | Unclear:
        return read_text(body_text(take_apart(self._headers, self._body)), self.sender_name)


def parse(raw: bytes, own_address: str, recipients: Sequence[str] = (), sender: str | None = None) -> Incoming:
    """`recipients` and `sender` are the envelope's, where known. A sender of "" or "<>" is the null path."""
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    raw = raw.replace(b"\r\n", b"\n") if b"\n" in raw else raw.replace(b"\r", b"\n")
    mbox_line = _MBOX_LINE.match(raw)
    raw = raw[mbox_line.end() :] if mbox_line else raw
    if not raw.startswith(b"\n") and not _ANY_FIELD.search(raw[:10_000].partition(b"\n\n")[0]):
        raise Unreadable("it does not begin with a mail header")
    headers, body = split(raw)
    if sender is None:
        sender = headers.first("return-path") or (mbox_line[1].decode("latin-1") if mbox_line else None)
    name, author = mailbox(headers.first("from"))[0], _author(headers)
    message_id = _SAFE_ID.match(headers.first("message-id"))
    return Incoming(
        is_ours(author, own_address)
        or is_machine(headers, body, None if sender is None else mailbox(sender)[1], author),
        find_token(headers, own_address, recipients),
        message_id[0] if message_id and "=?" not in message_id[0] else None,
        name or None,
        headers,
        body,
        own_address,
    )


def _author(headers: Headers) -> str:
    """The address in From, or its name where it has none, as in `MAILER-DAEMON <>`."""
    name, address = mailbox(headers.first("from"))
    return address or name.lower()
