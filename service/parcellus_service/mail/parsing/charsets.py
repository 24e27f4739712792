"""Bytes as text, whatever the message claims about them."""

import codecs
import re
from contextlib import suppress

from .cyrillic import CODECS, cyrillic_codec

# Python knows these by name, but no mail is written in them, and some take quadratic time.
_NOT_CHARSETS = {"punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined"}
# Labels that programs put on text without looking at it.
_DEFAULTS = {"ascii", "iso8859-1", "cp1252"}
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932", "utf-8": "utf-8-sig"}
# Names in use that Python does not know.
_ALIASES = {"koi8-r": re.compile(r"(?:x-|cs)?koi-?8(?:[-_]?ru?)?"), "cp1251": re.compile(r"[a-z_ -]{0,12}1251")}
_CYRILLIC_OR_SUIT = re.compile("[Ѐ-џ♠-♧]")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def as_text(data: bytes, charset: str = "") -> str:
    codec = next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), None) or _codec(charset)
    if codec in CODECS and not data.isascii():
        return _labelled_cyrillic(data, codec)
    with suppress(ValueError):
        return data.decode(codec or "utf-8")
    if codec in (None, "utf-8-sig"):
        codec = cyrillic_codec(data, None) or codec
    # A byte that cannot be read leaves a mark, so that the letters around it do not close up into a command.
    try:
        return data.decode(codec or "cp1252", "replace")
    except (ValueError, RuntimeError):
        return data.decode("cp1252", "replace")


def _labelled_cyrillic(data: bytes, codec: str) -> str:
    """Any bytes can be read as these, so a false label gives no error. Gateways recode a text and leave its label."""
    with suppress(ValueError):
        if _CYRILLIC_OR_SUIT.search(text := data.decode()):
            return text
    return data.decode(cyrillic_codec(data, codec) or codec, "replace")


def _codec(charset: str) -> str | None:
    charset = next((codec for codec, names in _ALIASES.items() if names.fullmatch(charset[:40].lower())), charset)
    try:
        name = codecs.lookup(charset[:40]).name
        "".encode(name)
    except (LookupError, ValueError):
        return None
    return None if name in _NOT_CHARSETS | _DEFAULTS else _WIDER.get(name, name)
