"""What gateways and mail programs add to a reply: banners, pictures, armour and legal footers."""

import re
from collections.abc import Sequence

from ..language import Language
from ..plain import words_of

_WRAPPED = 50
_TAG = re.compile(r"</?(?:div|br|p)(?: [^<>]{0,200}+)?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:span|font|html|body|b|i)(?: [^<>]{0,200}+)?>|&nbsp;", re.IGNORECASE)
_PICTURE = re.compile(
    r"\[(?:cid|image|inline image|signature|logo)[^\[\]]{0,200}+\]|[<\[][\w -]{1,80}+\.(?:png|jpe?g|gif)[>\]]",
    re.IGNORECASE,
)
_ARMOUR = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*+\n)*+\n?", re.MULTILINE)
_SIGNATURE_MARK = re.compile(r"(?:- )?[*_]*+(?:--|[—–]|__)[*_]*+|__|-----BEGIN PGP SIGNATURE-----")
_LABEL = re.compile(r"[\[*]++([^\[\]*]{1,40}+)[\]*]++:? ?")


def without_markup(text: str) -> str:
    text = _INLINE_TAG.sub(" ", _TAG.sub("\n", _ARMOUR.sub("", text)))
    return _PICTURE.sub("", text)


def without_label(line: str, words: Language) -> str:
    """As in "[EXTERNAL] KC"."""
    found = _LABEL.match(line)
    return line[found.end() :] if found and words.begins("labels", found[1]) else line


def is_signature_mark(line: str) -> bool:
    return bool(_SIGNATURE_MARK.fullmatch(line))


def banner_lines(lines: Sequence[str], words: Language) -> set[int]:
    labels = {
        at
        for at, line in enumerate(lines)
        if words.begins("labels", line) and (line.isupper() or ":" in line[:16]) and len(words_of(line)) < 4
    }
    return labels | _wrapped_around("banners", lines, words)


def footer_lines(lines: Sequence[str], words: Language) -> set[int]:
    return _wrapped_around("footers", lines, words)


def _wrapped_around(kind: str, lines: Sequence[str], words: Language) -> set[int]:
    """The lines of each passage that has such a phrase. A short line ends a passage, so a move beside it is spared."""
    found: set[int] = set()
    start = 0
    for at, line in enumerate(lines):
        following = "".join(lines[at + 1 : at + 2])
        if len(line) < _WRAPPED or not following or (line[-1] in ".!?" and not following[0].islower()):
            if words.has(kind, " ".join(lines[start : at + 1])):
                found.update(range(start, at + 1))
            start = at + 1
    return found
