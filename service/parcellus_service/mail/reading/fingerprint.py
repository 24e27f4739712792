"""What a mail of ours said, as hashes, and which lines of a reply say it again."""

import re
from binascii import b2a_base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s
from html import unescape
from itertools import chain

from ..giving_way import give_way
from ..parsing.html_text import reduced
from .plain import plain, without_links

Words = tuple[str, ...]

_RUN = 4
_HASH = 5
_ONE_HASH = re.compile(f".{{1,{_HASH}}}", re.DOTALL)
_WORD = re.compile(r"[^\W_]++[♣♦♥♠]?|[♣♦♥♠]")
_EXAMPLE = re.compile(r"[“„«]([^“”„«»]{1,40})[”“»]")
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
    seen = [_worded_lines(version) for version in (subject, text, reduced(html))]
    # Crude converters keep hidden text, and put a space for each tag or nothing.
    crude = [_worded_lines(unescape(_TAG.sub(gap, html))) for gap in (" ", "")]
    free_runs = _hashes(run for words in (*echoed, *_EXAMPLE.findall(text)) for run in _run_words(_words(words)))
    runs = _hashes(chain.from_iterable(_run_words([*chain(*version)]) for version in (*seen, *crude)))
    lines = _hashes(chain(*seen)) - _hashes(map(_words, echoed))
    return " ".join("".join(sorted(hashes)) for hashes in (lines, runs - free_runs, free_runs)) + " ."


def known_from(fingerprints: Iterable[str]) -> Known:
    found: tuple[set[str], ...] = (set(), set(), set())
    for fingerprint in fingerprints:
        for hashes, packed in zip(found, fingerprint.split(" "), strict=False):
            hashes.update(_ONE_HASH.findall(packed))
    return Known(*map(frozenset, found))


def likenesses(lines: Sequence[str], known: Known) -> list[Likeness]:
    """One for each of the `plain` lines. Runs are followed across line breaks, which mail programs move."""
    found = [list(_WORD.finditer(without_links(line))) for line in lines]
    words = [word[0].casefold() for line in found for word in line]
    chain_of: dict[int, range] = {at: stretch for stretch in _chains(words, known) for at in stretch}
    result, end = [], 0
    for line in found:
        if not line:
            result.append(Likeness())
            continue
        start, end = end, end + len(line)
        ours = [at for at in range(start, end) if at in chain_of]
        before = bool(ours) and chain_of[ours[0]].start < start
        after = bool(ours) and chain_of[ours[-1]].stop > end
        if before != after and _is_put_between(words, start, end, known):
            ours, before, after = [], False, False
        equal = _hash(words[start:end]) in known.lines
        first = line[ours[0] - start].start() if ours else 0
        result.append(Likeness(equal, len(ours) / len(line), before or after, first))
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


def _worded_lines(text: str) -> list[Words]:
    return list(filter(None, map(_words, text.split("\n"))))


@lru_cache(maxsize=1000)
def _words(text: str) -> Words:
    return tuple(word.casefold() for word in _WORD.findall(without_links(plain(text))))


def _run_words(words: Sequence[str]) -> Iterator[Words]:
    return zip(*(words[at:] for at in range(_RUN)), strict=False)


def _runs(words: list[str]) -> list[str]:
    return list(map(_hash, _run_words(words)))


def _hashes(phrases: Iterable[Words]) -> set[str]:
    return set(map(_hash_of_ours, set(phrases)))


def _hash(words: Sequence[str]) -> str:
    give_way()
    return b2a_base64(blake2s(" ".join(words).encode("utf-8", "replace"), digest_size=4).digest())[:_HASH].decode()


# Most of a mail is in every other too. A reply's words can be of any length, so they are not kept.
_hash_of_ours = lru_cache(maxsize=5000)(_hash)
