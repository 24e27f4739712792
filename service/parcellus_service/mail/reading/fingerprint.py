"""What a mail of ours said, as hashes, and which lines of a reply say it again."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from html import unescape

from ..parsing.html_text import reduced
from .plain import LINK, plain

_RUN = 4
_HASH = 5
_WORD = re.compile(r"[^\W_]++[♣♦♥♠]?|[♣♦♥♠]")
_EXAMPLE = re.compile(r"“([^“”]{1,40})”")
_TAG = re.compile(r"<[^<>]*+>")


@dataclass(frozen=True, slots=True)
class Known:
    lines: frozenset[str]
    runs: frozenset[str]
    free_runs: frozenset[str]
    """Runs within an example or the player's own words. They are ours only where they lead into one of `runs`."""


@dataclass(frozen=True, slots=True)
class Likeness:
    """How much of a line is ours."""

    equal: bool = False
    share: float = 0
    runs_over: bool = False
    """Whether our words go on into the line above or below."""
    first: int = 0
    """Where in the line they begin."""


def fingerprint_of(subject: str, text: str, html: str, echoed: Sequence[str] = ()) -> str:
    """`echoed` are the player's own words, which the mail repeats inside a sentence."""
    seen = (subject, text, reduced(html))
    # Crude converters keep hidden text, and put a space for each tag or nothing.
    crude = (unescape(_TAG.sub(gap, html)) for gap in (" ", ""))
    free = [_words(words) for words in (*echoed, *_EXAMPLE.findall(text))]
    free_runs = {run for words in free for run in _runs(words)}
    runs = {run for version in (*seen, *crude) for run in _runs(_words(version))}
    lines = {_hash(words) for version in seen for line in version.split("\n") if (words := _words(line))}
    lines -= {_hash(_words(words)) for words in echoed}
    return " ".join("".join(sorted(hashes)) for hashes in (lines, runs - free_runs, free_runs)) + " ."


def known_from(fingerprints: Iterable[str]) -> Known:
    found: tuple[set[str], ...] = (set(), set(), set())
    for fingerprint in fingerprints:
        for hashes, packed in zip(found, fingerprint.split(" "), strict=False):
            hashes.update(packed[at : at + _HASH] for at in range(0, len(packed), _HASH))
    return Known(*map(frozenset, found))


def likenesses(lines: Sequence[str], known: Known) -> list[Likeness]:
    """One for each of the `plain` lines. Runs are followed across line breaks, which mail programs move."""
    found = [list(_WORD.finditer(LINK.sub(lambda link: " " * len(link[0]), line))) for line in lines]
    words = [word[0].casefold() for line in found for word in line]
    chain_of: dict[int, range] = {at: chain for chain in _chains(words, known) for at in chain}
    result, end = [], 0
    for line in found:
        start, end = end, end + len(line)
        ours = [at for at in range(start, end) if at in chain_of]
        before = any(chain_of[at].start < start for at in ours[:1])
        after = any(chain_of[at].stop > end for at in ours[-1:])
        if before != after and _is_put_between(words, start, end, known):
            ours, before, after = [], False, False
        equal = bool(line) and _hash(words[start:end]) in known.lines
        first = line[ours[0] - start].start() if ours else 0
        result.append(Likeness(equal, len(ours) / max(len(line), 1), before or after, first))
    return result


def _chains(words: list[str], known: Known) -> Iterator[range]:
    """The stretches of words in which each run is ours."""
    start, anchored = 0, False
    for at, run in enumerate([*_runs(words), ""]):
        if run in known.runs:
            anchored = True
        elif run not in known.free_runs:
            if anchored:
                yield range(start, at + _RUN - 1)
            start, anchored = at + 1, False


def _is_put_between(words: list[str], start: int, end: int, known: Known) -> bool:
    """Whether our text reads on without the line, which then only happens to repeat the words beside it."""
    around = words[max(start - _RUN + 1, 0) : start] + words[end : end + _RUN - 1]
    return len(around) > _RUN and known.runs.issuperset(_runs(around))


def _words(text: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(LINK.sub(" ", plain(text)))]


def _runs(words: list[str]) -> list[str]:
    return [_hash(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)]


def _hash(words: list[str]) -> str:
    return b64encode(blake2s(" ".join(words).encode(errors="replace"), digest_size=4).digest())[:_HASH].decode()
