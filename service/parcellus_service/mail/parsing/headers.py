"""The header of a message or of one part.

The standard parser is quadratic or recursive on some input, so fields are looked up here, and it gets only short ones.
"""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from itertools import islice

from .charsets import as_text

_LONGEST = 32_000
_MOST_REPEATS = 20
_FIELD_END = re.compile(rb"\n(?![ \t])")
_ADDRESS = re.compile(r"(?<![\w.+=%'-])[\w.+=%'-]{1,100}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,10}+")


class Headers:
    def __init__(self, block: bytes) -> None:
        self._block = b"\n" + block + b"\n"
        self._lower = self._block.lower()

    def every(self, name: str) -> list[str]:
        """Each value of the field with this lower-case name, unfolded."""
        starts = re.finditer(rb"\n%b[ \t]*+:" % name.encode(), self._lower)
        return [self._value(start.end()) for start in islice(starts, _MOST_REPEATS)]

    def first(self, name: str) -> str:
        return next(iter(self.every(name)), "")

    def keyword(self, name: str) -> str:
        """The value without its parameters and comments, in lower case."""
        return re.split(r"[;(\s]", self.first(name).lower(), maxsplit=1)[0].strip('"')

    def parameter(self, name: str, key: str) -> str:
        field = Message()
        field[name] = self.first(name)[:1000]
        try:
            value = field.get_param(key, "", name)
        except (TypeError, ValueError):
            return ""
        return value[2] if isinstance(value, tuple) else value

    def _value(self, start: int) -> str:
        value = _FIELD_END.split(self._block[start : start + _LONGEST], maxsplit=1)[0]
        return " ".join(as_text(value).split())


def split(entity: bytes) -> tuple[Headers, bytes]:
    """Lines end in LF. A line of the header that is no field is passed over."""
    head, _, body = (b"", b"", entity[1:]) if entity.startswith(b"\n") else entity.partition(b"\n\n")
    return Headers(head), body


def decoded(value: str) -> str:
    """With its encoded words turned into text."""
    return re.sub(r"=\?[^?\s]++\?[bq]\?[^?]*+\?=(?: (?==\?))?", _encoded_word, value[:2000], flags=re.IGNORECASE)


def _encoded_word(found: re.Match[str]) -> str:
    with suppress(HeaderParseError, ValueError):
        data, charset = decode_header(found[0].rstrip())[0]
        return as_text(data, (charset or "").partition("*")[0]) if isinstance(data, bytes) else data
    return found[0]


def addresses(text: str) -> list[str]:
    return [address.lower().lstrip("'") for address in _ADDRESS.findall(text)]


def mailbox(value: str) -> tuple[str, str]:
    """The display name and the lower-case address of a field such as From. Either may be empty."""
    value = value[:1000]
    if found := re.fullmatch(r"(.*)<([^<>]*+)>[^<]*+", value):
        name, address = found[1].strip(), found[2]
    else:
        address, _, name = value.removesuffix(")").partition("(")
    if len(name) > 1 and name[0] == name[-1] == '"':
        name = re.sub(r"\\(.)", r"\1", name[1:-1])
    return " ".join("".join(filter(str.isprintable, " ".join(decoded(name).split()))).split()), address.strip().lower()
