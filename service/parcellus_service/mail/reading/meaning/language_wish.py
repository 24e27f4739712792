"""A reply that is a language's name, or a plain request for it. Every file's words count, for every sender."""

import re
from collections.abc import Sequence
from functools import cache

from ..books import Phrase, book_codes, book_of, phrases_of
from ..plain import keys_of, words_of

_LONGEST_WISH = 200
_CLAUSE = re.compile(r"([^,.;!?()]++)([,.;!?()]*+)")


def language_wished(lines: Sequence[str], *, may_address: bool) -> str | None:
    """Its code. With `may_address` it may begin with someone's name, which from a player would make it talk."""
    if sum(map(len, lines)) > _LONGEST_WISH:
        return None
    clauses = [clause for line in lines for clause in _CLAUSE.findall(line) if words_of(clause[0])]
    codes: set[str] = set()
    asks = needs_asking = False
    for at, (text, end) in enumerate(clauses):
        kinds, named = _parts(tuple(key for key in keys_of(text) if key.isalnum()))
        if "cannot_read" in kinds and None not in kinds:
            needs_asking = True
        elif None not in kinds:
            codes |= named
            asks = asks or "asking_for" in kinds
            needs_asking = needs_asking or "?" in end
        elif may_address and not at and len(words_of(text)) == 1 and text.istitle():
            needs_asking = True
        else:
            return None
    return codes.pop() if len(codes) == 1 and (asks or not needs_asking) else None


def _parts(keys: Phrase) -> tuple[set[str | None], set[str]]:
    """The lists that a clause's words are on, with None for a word on none, and the languages that it names."""
    known, at = _known(), 0
    kinds: set[str | None] = set()
    named: set[str] = set()
    while at < len(keys):
        end = next((end for end in range(len(keys), at, -1) if keys[at:end] in known), None)
        if end is None:
            return {None}, set()
        kind, code = known[keys[at:end]]
        kinds.add(kind)
        named |= {code} if kind == "called" else set()
        at = end
    return kinds, named


@cache
def _known() -> dict[Phrase, tuple[str, str]]:
    return {
        tuple(filter(str.isalnum, phrase)): (kind, code)
        for kind in ("manners", "asking_for", "cannot_read", "called")
        for code in book_codes()
        for phrase in phrases_of(book_of(code), "choosing", kind, ())
    }
