"""Finding our token, and the ids of our own mail, in what comes back."""

import re
from collections.abc import Iterator, Sequence

from ...storage.ids import ALPHABET, TOKEN_LENGTH
from ..reading.marks import NOTICE_ID_LENGTH
from .headers import Headers, decoded

_TOKEN = f"[{ALPHABET}]{{{TOKEN_LENGTH}}}"
_NOTICE = f"[{ALPHABET}]{{{NOTICE_ID_LENGTH}}}"
_RECIPIENT_FIELDS = ("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to", "to", "cc")
_MOST_NOTICES = 20


def find_token(headers: Headers, own_address: str, recipients: Sequence[str]) -> str | None:
    return next(_tokens(headers, own_address.lower(), recipients), None)


def _tokens(headers: Headers, own_address: str, recipients: Sequence[str]) -> Iterator[str]:
    local = re.escape(own_address.rpartition("@")[0])
    for value in (*recipients, *(value for name in _RECIPIENT_FIELDS for value in headers.every(name))):
        yield from re.findall(rf'(?<![\w.+-]){local}\+({_TOKEN})"?@', value.lower())
    in_id = re.compile(rf"(?<![\w.])({_TOKEN})\.{_NOTICE}@")
    yield from in_id.findall(headers.first("in-reply-to").lower())
    # The newest comes last in both. A long subject may have been folded anywhere.
    yield from reversed(re.findall(rf"\[({_TOKEN})\]", decoded(headers.first("subject")).lower().replace(" ", "")))
    yield from reversed(in_id.findall(headers.first("references").lower()))


def answered_notice(headers: Headers, own_address: str) -> str | None:
    """The mail of ours that a message replies to. The newest comes last in References."""
    direct, thread = (_notices(headers.first(name), own_address) for name in ("in-reply-to", "references"))
    return next(iter(direct or thread[::-1]), None)


def notice_ids(text: str, own_address: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_notices(text, own_address)))[:_MOST_NOTICES]


def _notices(text: str, own_address: str) -> list[str]:
    domain = re.escape(own_address.lower().rpartition("@")[2])
    ours = rf"(?:<|&lt;|message-id: ?)(?:{_TOKEN}\.)?({_NOTICE})@{domain}(?![\w-]|\.\w)"
    return re.findall(ours, text.lower())
