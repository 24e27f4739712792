"""The signs by which mail programs set off the earlier mail. They come in any language, whatever the player's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...giving_way import give_way
from ..books import in_any_book
from ..marks import UNREAD

_MOST_BLOCKS = 1000
_LONGEST = 16_000
_END = 1000
_EDGE = 100
_TALLEST_HEADING = 12
_LONGEST_HEADING = 300


def _any_of(name: str) -> str:
    return "|".join(map(re.escape, in_any_book("quotes", name)))


_WROTE = f"(?:{_any_of('wrote')})"
_FIELDS = _any_of("fields")
_SENDER_FIELDS = _any_of("senders")
_MARK = r"[ \t\xa0]*+(?:\w{0,12}+>|\|)"
# A lone "> wrote:" is the end of a wrapped address, and what follows it may be quoted with no marks.
_NO_MARK = rf"(?!> ?{_WROTE}? ?:[ \t]*+$)"
_BLOCK = re.compile(rf"^{_NO_MARK}(?:{_MARK}[^\n]*+(?:\n|\Z))++", re.MULTILINE)
_MARKED = re.compile(_NO_MARK + _MARK)
_MARKER = re.compile(
    "|".join(r"[\W_]{0,80}+".join(re.findall(r"\w+", it)) for it in in_any_book("quotes", "marker")), re.IGNORECASE
)
_RULE = re.compile(r"[*\s]*+(?:[-_=—–─~+#*]\s?){3}")
_TITLED_RULE = re.compile(r"[*\s]*+[-_=—–─]{3,}+ ?\w.*[-_=—–─]{3}|" + _any_of("forwarded"), re.IGNORECASE)
_FIELD = re.compile(rf"\*?(?:{_FIELDS})\*? ?:", re.IGNORECASE)
_SENDER = re.compile(rf"\*?(?:{_SENDER_FIELDS})\*? ?:", re.IGNORECASE)
_ANY_FIELD = re.compile(r"\*?[^\W\d]++(?:[ -][^\W\d]++)?\*? ?:\*? ?[^\s)(]")
_SAYS_WHO = re.compile(rf"\b{_WROTE}.*:$|(?:写道|寫道|작성|書きました|メッセージ) ?:$|^quoting .*:$", re.IGNORECASE)
_SAYS_WHEN = re.compile(
    r"\b(?:19|20)\d\d(?!\d)\D{1,15}\d|\d\D{1,15}\b(?:19|20)\d\d(?!\d)|\b\d\d?[./-]\d\d?[./-]\d\d\b", re.IGNORECASE
)
_YEAR = re.compile(r"\b20\d\d\b")
_CLOCK = re.compile(r"\d[:.]\d\d\b")
_ADDRESS = re.compile(r"\w@[\w-]++\.\w")
_AFTER_A_NAME = re.compile(rf"[<\[(](?:$|(?!cid:)\S+@)|{_WROTE}\b.*:$", re.IGNORECASE)
_US = re.compile(r"\bparcellus\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Heading:
    """What a program puts above its copy of a mail. `end` is the line after it."""

    end: int
    names_us: bool


def shortened(text: str) -> str:
    """With only the edges of each long run of marked lines, and cut to far more than anyone types."""
    text = _BLOCK.sub(_edges, text, count=_MOST_BLOCKS)
    if not text[_LONGEST:].strip():
        return text[:_LONGEST]
    return with_gap(text[: _LONGEST - 2 * _END], from_a_new_line(text.rstrip()[-_END:]))


def with_gap(start: str, end: str) -> str:
    """The last line of `start` may be half of a command."""
    return "\n\n".join([start.rpartition("\n")[0], UNREAD, end])


def from_a_new_line(end: str) -> str:
    return end.partition("\n")[2] or end


def _edges(block: re.Match[str]) -> str:
    """A badly wrapped quote has unmarked lines, which are known by the words on either side."""
    give_way()
    text = block[0]
    if len(text) <= 3 * _EDGE:
        return text
    head, tail = (edge.replace("\n", " ") for edge in (text[: 2 * _EDGE], text[-_EDGE:]))
    return f"> {head}\n> {tail}\n"


def above_marker(text: str) -> str:
    found = _MARKER.search(text)
    return text[: found.start()].rpartition("\n")[0] if found else text


def is_marked(line: str) -> bool:
    return bool(_MARKED.match(line))


def is_rule(line: str) -> bool:
    return bool(_RULE.match(line)) and not any(map(str.isalnum, line))


def heading_at(lines: Sequence[str], at: int, own_address: str) -> Heading | None:
    def names_us(*said: str) -> bool:
        return any(_US.search(line) or (own_address and own_address in line.lower()) for line in said)

    give_way()
    below = [line[:_LONGEST_HEADING] for line in lines[at : at + _TALLEST_HEADING]]
    first, second = below[0], "".join(below[1:2])
    if _FIELD.match(first) or (_ANY_FIELD.match(first) and _ANY_FIELD.match(second) and _has_sender(below[:4])):
        size = _height_of_fields(below)
        senders = [line for line in below[:size] if _SENDER.match(line)]
        under = [line for line in below[size:] if line]
        if not senders and under and _height_of_attribution(under):
            return Heading(at + size, names_us=True)  # The sender is named under the fields, and is judged there.
        senders = senders or [first]
        return Heading(at + size, names_us(senders[0], second if senders[0].endswith(":") else ""))
    if _TITLED_RULE.match(first):
        # "Original message" names nobody: the heading under it does.
        under = [line for line in below[1:] if line][:2]
        named = any(_FIELD.match(line) or _SAYS_WHO.search(line) or _has_sender([line]) for line in under)
        return Heading(at + 1, names_us(first) or named)
    size = _height_of_attribution(below)
    return Heading(at + size, names_us(*below[:size])) if size else None


def _has_sender(lines: Sequence[str]) -> bool:
    return any(_ADDRESS.search(line) or _US.search(line) for line in lines)


def _height_of_fields(lines: Sequence[str]) -> int:
    """To the last field of the paragraph. A wrapped subject is known by its fingerprint."""
    size = 1
    for at, line in enumerate(lines):
        if not line or is_marked(line) or _MARKER.search(line):
            break
        if _FIELD.match(line) or (at == size and _ANY_FIELD.match(line)):
            size = at + 1
    return size


def _height_of_attribution(lines: Sequence[str]) -> int:
    """Of "On Monday, Ann wrote:", however it is wrapped. 0 if there is none."""
    first, second = lines[0], "".join(lines[1:2])
    dated, addressed = _SAYS_WHEN.search(first), _ADDRESS.search(first)
    if _SAYS_WHO.search(first) or ((dated or addressed) and first.endswith(":")):
        return 1
    if not (dated or addressed or first.endswith("<") or (_AFTER_A_NAME.match(second) and _is_named(lines))):
        return 0
    for at, line in enumerate(lines[1:6], 1):
        if not line or is_marked(line):
            break
        if line.endswith(":"):
            return at + 1
    # A date or an address alone may be talk.
    timed = _CLOCK.search(first) and _YEAR.search(first) and first[-1] not in ".!?"
    return 1 if dated and (addressed or timed) else 0


def _is_named(lines: Sequence[str]) -> bool:
    return any(_SAYS_WHO.search(line) for line in lines[1:5])
