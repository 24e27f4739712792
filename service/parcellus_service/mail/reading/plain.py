"""Text without the differences that do not show, and the words and signs in it."""

import re
from unicodedata import normalize

from ..giving_way import give_way

SUIT_SIGNS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "❤": "H"}
LINK = re.compile(
    r"(?:https?://|mailto:|tel:|www\.)[^\s<>]*+|(?<![\w.+=%'-])[\w.+=%'-]{1,100}+@[\w-]++\.[\w.-]++", re.IGNORECASE
)
# Every link has one of these, and few lines do.
_SIGN_OF_LINK = re.compile(r"[:@]|[wW]\.")
# A face, a time of day, a word, a row of dots or dashes, or any other sign. Quotes and emphasis are passed over.
PIECE = re.compile(
    r"""(?P<face>[:;]'?-?(?:[()]++|[DPp/](?!\w))|<3)|(?P<word>\d++[.:]\d\d(?!\w)|[^\W_]++(?:'[^\W_]++)*+)"""
    r"""|\.{2,}+|[-–—]++|[^\s"'*_\u200d\U0001f3fb-\U0001f3ff]"""
)

_EXCERPT = 80
# A fixed table, since Unicode normalisation is quadratic on some input.
_PLAIN: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
    **dict.fromkeys(map(ord, "\xad\u034f\u061c\u1427\ufe0e\ufe0f\u200b\u200c\u200e\u200f\u2060\ufeff\ufffc")),
    **dict.fromkeys(map(ord, "`´‘’‚‹›"), "'"),
    **dict.fromkeys(map(ord, "“”„«»「」"), '"'),
    **dict(zip(map(ord, "♧♢♡♤、。"), "♣♦♥♠,.", strict=True)),
}
_NOT_PLAIN = re.compile(f"[{re.escape(''.join(map(chr, _PLAIN)))}]")
_ACCENTED = re.compile(r"\w[\u0300-\u030c]")
_LOOKALIKES = str.maketrans("АВСНКЈЅаскјѕԁΑΒΗΚϹκϲ", "ABCHKJSackjsdABHKCkc")


def plain(text: str) -> str:
    give_way()
    if _NOT_PLAIN.search(text):  # Far quicker than translating.
        text = text.translate(_PLAIN)
    if not text.isascii():
        # Some programs send a letter and its accent apart.
        text = _ACCENTED.sub(lambda pair: normalize("NFC", pair[0]), text)
    return " ".join(text.split())


def without_links(text: str) -> str:
    """Each is blanked out, so that the rest stays in its place."""
    return LINK.sub(lambda link: " " * len(link[0]), text) if _SIGN_OF_LINK.search(text) else text


def key_of(piece: str) -> str:
    give_way()
    return piece.casefold().replace("'", "")


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(key_of(found[0]) for found in PIECE.finditer(text))


def words_of(text: str) -> list[str]:
    return [found[0] for found in PIECE.finditer(text) if found["word"]]


def in_latin(word: str) -> str:
    """With the Cyrillic and Greek letters that look like those of a card replaced by them."""
    return word.translate(_LOOKALIKES)


def excerpt(*lines: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in " / ".join(lines)[: _EXCERPT + 1])
    return text if len(text) <= _EXCERPT else text[: _EXCERPT - 1] + "…"
