"""The MIME parts of a message, taken apart to a fixed depth and number so that time stays in line with size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from itertools import count

from .charsets import as_text
from .headers import Headers, split

_DEEPEST = 10
_MOST_PARTS = 100
_LONGEST_UUENCODED = 2**16


@dataclass(frozen=True, slots=True)
class Part:
    headers: Headers
    body: bytes
    type: str
    children: tuple["Part", ...]

    @property
    def attached(self) -> bool:
        return self.headers.keyword("content-disposition") == "attachment"

    @property
    def named(self) -> bool:
        return bool(
            self.headers.parameter("content-disposition", "filename") or self.headers.parameter("content-type", "name")
        )

    def text(self) -> str:
        encoding = self.headers.keyword("content-transfer-encoding")
        data = self.body
        if encoding in ("base64", "quoted-printable") or "uue" in encoding:
            carrier = Message()
            carrier["Content-Transfer-Encoding"] = encoding
            carrier.set_payload(data[:_LONGEST_UUENCODED] if "uue" in encoding else data)
            payload = carrier.get_payload(decode=True)
            data = payload if isinstance(payload, bytes) else b""
        text = as_text(data, self.headers.parameter("content-type", "charset"))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def leaves(self) -> Iterator["Part"]:
        """An enclosed message is one leaf: what is in it was not said by this one."""
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def take_apart(headers: Headers, body: bytes) -> Part:
    return _part(headers, body, "text/plain", 0, count())


def _part(headers: Headers, body: bytes, default: str, depth: int, tally: Iterator[int]) -> Part:
    kind = headers.keyword("content-type")
    kind = kind if "/" in kind else default
    children = []
    if kind.startswith("multipart/") and depth < _DEEPEST:
        inner = "message/rfc822" if kind == "multipart/digest" else "text/plain"
        for piece in _pieces(b"\n" + body, headers.parameter("content-type", "boundary").strip()):
            if next(tally) >= _MOST_PARTS:
                break
            children.append(_part(*split(piece), inner, depth + 1, tally))
    return Part(headers, body, kind, tuple(children))


def _pieces(body: bytes, boundary: str) -> Iterator[bytes]:
    start = None
    for line in re.finditer(rb"\n--%b(--)?[ \t]*+(?=\n|\Z)" % re.escape(boundary.encode(errors="replace")), body):
        if start is not None:
            yield body[start : line.start()]
        if line[1]:
            return
        start = line.end() + 1
    if start is not None:
        yield body[start:]
