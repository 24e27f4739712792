"""The MIME parts of a message, to a fixed depth and number. Each is a view of the message, and not a copy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ..giving_way import give_way
from .charsets import as_text
from .decoding import PIECE, decoded_pieces
from .headers import Headers, split

LONGEST_TEXT = 2**17
_END = 2**12
_DEEPEST = 10
_MOST_PARTS = 100
_LONGEST_PART_HEADER = 2**13
# The boundary, and any spaces after it.
_LONGEST_DELIMITER = 2000
# No page that can be searched for this as ASCII is in UTF-16, whatever it says.
_META_CHARSET = re.compile(rb"<meta[^<>]{0,100}charset=[\"']?+(?!utf-?16|unicode)([\w-]{1,40})", re.IGNORECASE)
# A picture that is written into a page, as a data: URL.
_PICTURE = re.compile(rb"(?<![A-Za-z0-9+/=\r\n])[A-Za-z0-9+/=\r\n]{4000,}+")
_LONG_QUOTE = re.compile(rb"((?:\n>[^\n]*+){3})(?:\n>[^\n]*+(?=\n>[^\n]*+\n>[^\n]*+\n>))++")
# Up to an ASCII byte, so that no character is split.
_LONG_QUOTED_LINE = re.compile(rb"(\w{0,12}+>).{4000,}(?=[\x00-\x7f])")


@dataclass(frozen=True, slots=True)
class Part:
    headers: Headers
    body: memoryview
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
        return self.start_of_text()[0]

    def start_of_text(self) -> tuple[str, bool]:
        """And whether there is more."""
        data, html = b"", self.type == "text/html"
        for piece in self._decoded():
            data = _thinned(data, piece, html) if len(self.body) > LONGEST_TEXT else data + piece
            if len(data) > LONGEST_TEXT:
                break
        if more := len(data) > LONGEST_TEXT:
            # Not within a character or a command.
            data = data[:LONGEST_TEXT].rpartition(b"<" if html else b"\n")[0]
        return self._as_text(data), more

    def end_of_text(self) -> str:
        data = b""
        for piece in self._decoded():
            data = (data + piece)[-_END:]
        return self._as_text(data)

    def _decoded(self) -> Iterator[bytes]:
        return decoded_pieces(self.body, self.headers.keyword("content-transfer-encoding"))

    def _as_text(self, data: bytes) -> str:
        charset = self.headers.parameter("content-type", "charset")
        if not charset and self.type == "text/html" and (meta := _META_CHARSET.search(data[:_END])):
            charset = meta[1].decode()
        text = as_text(data, charset)
        give_way()
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def leaves(self) -> Iterator["Part"]:
        """An enclosed message is one leaf: what is in it was not said by this one."""
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def _thinned(data: bytes, piece: bytes, html: bool) -> bytes:
    """The two joined, less pictures or the middle of a long quote, so that what was typed below them is reached."""
    if html:
        return data + _PICTURE.sub(b"z", piece)
    data += _LONG_QUOTE.sub(rb"\1", piece)
    line = _LONG_QUOTED_LINE.match(data, data.rfind(b"\n") + 1)
    return data[: line.end(1)] + data[line.end() :] if line else data


def take_apart(headers: Headers, body: memoryview) -> Part:
    return _part(headers, body, "text/plain", 0, count())


def _part(headers: Headers, body: memoryview, default: str, depth: int, tally: Iterator[int]) -> Part:
    kind = headers.keyword("content-type")
    kind = kind if "/" in kind else default
    children = []
    if kind.startswith("multipart/") and depth < _DEEPEST:
        inner = "message/rfc822" if kind == "multipart/digest" else "text/plain"
        for piece in _pieces(body, headers.parameter("content-type", "boundary").strip()):
            if next(tally) >= _MOST_PARTS:
                break
            children.append(_part(*split(piece, _LONGEST_PART_HEADER), inner, depth + 1, tally))
    return Part(headers, body, kind, tuple(children))


def _pieces(body: memoryview, boundary: str) -> Iterator[memoryview]:
    start = None
    for line in _delimiters(body, boundary):
        if start is not None:
            yield body[start : line.start()]
        if line[1]:
            return
        start = line.end() + 1
    if start is not None:
        yield body[start:]


def _delimiters(body: memoryview, boundary: str) -> Iterator[re.Match[bytes]]:
    line = rb"--%b(--)?[ \t]{0,900}+(?=\n|\Z)" % re.escape(boundary.encode(errors="replace"))
    if first := re.match(line, body):
        yield first
    later = re.compile(rb"\n" + line)
    for start in range(0, len(body), PIECE):
        give_way()
        for found in later.finditer(body, start, start + PIECE + _LONGEST_DELIMITER):
            if found.start() < start + PIECE:
                yield found
