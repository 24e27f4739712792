"""The lists of a player's languages as one, in which no language overwrites another's meaning of a word."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from ..giving_way import give_way
from .books import Book, Pairs, Phrase, book_codes, book_of, phrases_of
from .plain import SUIT_SIGNS
from .spelling import slipped, swapped

# Parts the meanings of a spelling that has several.
OR = "|"

Books = tuple[Book, ...]

# The lists in whose words a slip of the fingers is forgiven.
_FORGIVING = ("ranks", "suits", "pass", "verbs", "prepositions")
_CARD_TABLES = ("ranks", "plural_ranks", "suits", "colours", "codes", "rival_codes")
# The hand may show which of these was meant. Any other spelling with two meanings has none.
_SETTLED_LATER = ("ranks", "suits", "rival_codes")
_WORD_LISTS = ("always", "play", "give", "yes_or_no", "invitation")


@dataclass(frozen=True, slots=True)
class PhraseSet:
    phrases: frozenset[Phrase]
    longest: Mapping[str, int]

    def is_at(self, keys: Phrase, at: int) -> bool:
        return any(keys[at : at + size + 1] in self.phrases for size in range(self.longest.get(keys[at], 0)))


@dataclass(frozen=True, slots=True, eq=False)
class Merged:
    books: Books
    kinds: Mapping[Phrase, frozenset[str]]
    longest: Mapping[str, int]
    """For a first word, the length of the longest phrase."""
    values: Mapping[str, Mapping[str, str]]
    """For a table such as `ranks`, what each spelling stands for."""
    anywhere: Mapping[str, PhraseSet]
    endings: Mapping[str, tuple[str, ...]]
    rules: frozenset[str]
    alike: Mapping[int, str]
    lookalikes: Mapping[int, str]
    addresses: tuple[re.Pattern[str], ...]
    own_words: frozenset[str]
    """Every word of the files that have the rule `known_words_only`."""
    other_words: frozenset[str]


M = TypeVar("M", bound=Merged)


def merged(make: type[M], books: Books, sections: Sequence[str], requests: Sequence[str]) -> M:
    """`requests` are further tables of keywords, of which each takes the place of those before it."""
    kinds = dict(_kinds(books, "always"))
    for section in sections:
        for phrase, names in _kinds(books, section).items():
            kinds[phrase] = kinds.get(phrase, names) | names
    values = {table: _table(books, table) for table in (*_CARD_TABLES, "numbers", "units")}
    values["keywords"] = {key: it for table in ("keywords", *requests) for key, it in _table(books, table).items()}
    values |= {f"slipped_{table}": _slips(books, table) for table in ("ranks", "suits")}
    return make(
        books,
        kinds,
        _longest(kinds),
        values,
        _anywhere(books),
        {name: tuple(it for (it,) in found) for name, found in _lists(books, "endings").items()},
        frozenset(rule for book in books for rule, is_on in book.section("rules").items() if is_on),
        {ord(letter): other for letter, other in _alike(books)},
        {ord(letter): other for book in books for letter, other in book.pairs("letters", "lookalikes")},
        tuple(re.compile(it) for book in books for it in book.section("patterns").get("addresses", ())),
        _vocabulary(books, strict=True),
        _vocabulary(books, strict=False),
    )


@cache
def _alike(books: Books) -> Pairs:
    return tuple(pair for book in books for pair in book.pairs("letters", "alike"))


def _listed(books: Books, section: str) -> Iterator[tuple[Book, str, list[Phrase]]]:
    """Each list of each file, less the words that an earlier file claims for itself."""
    claimed: set[Phrase] = set()
    for book in books:
        for name in book.section(section):
            give_way()
            yield book, name, [it for it in phrases_of(book, section, name, _alike(books)) if it not in claimed]
        claimed.update(phrases_of(book, "clashes", "words", _alike(books)))


def _lists(books: Books, section: str) -> dict[str, list[Phrase]]:
    lists: dict[str, list[Phrase]] = {}
    for _, name, phrases in _listed(books, section):
        lists.setdefault(name, []).extend(phrases)
    return lists


def _with_slips(phrases: Iterable[Phrase], kind: str) -> Iterator[Phrase]:
    for phrase in phrases:
        give_way()
        yield phrase
        if kind in _FORGIVING and len(phrase) == 1:
            yield from ((word,) for word in swapped(phrase[0]))


@cache
def _kinds(books: Books, section: str) -> dict[Phrase, frozenset[str]]:
    lists = _lists(books, section)
    if section == "always":
        # A name for cards may have several words, and is then one token.
        lists["spelt"] = [it for table in _CARD_TABLES for *_, found in _listed(books, table) for it in found if it[1:]]
        for book in map(book_of, book_codes()):
            for name in book.section("everywhere"):
                lists.setdefault(name, []).extend(phrases_of(book, "everywhere", name, _alike(books)))
    kinds: dict[Phrase, frozenset[str]] = {}
    shared: dict[frozenset[str], frozenset[str]] = {}
    for kind, phrases in lists.items():
        for phrase in _with_slips(phrases, kind):
            names = kinds.get(phrase, frozenset()) | {kind}
            kinds[phrase] = shared.setdefault(names, names)
    return kinds


@cache
def _table(books: Books, table: str) -> dict[str, str]:
    meanings: dict[str, list[str]] = {}
    for _, value, phrases in _listed(books, table):
        for phrase in _with_slips(phrases, table):
            meanings.setdefault(" ".join(phrase), []).extend(value.split(OR))
    values = {key: OR.join(dict.fromkeys(found)) for key, found in meanings.items()}
    values |= SUIT_SIGNS if table == "suits" else {}
    return {key: value for key, value in values.items() if table in _SETTLED_LATER or OR not in value}


@cache
def _slips(books: Books, table: str) -> dict[str, str]:
    real = {word for book in books for word, *_ in phrases_of(book, "slips", "words", _alike(books))}
    real |= _vocabulary(books, strict=True)
    return {slip: value for book in books for slip, value in slipped(book, table, _alike(books)) if slip not in real}


@cache
def _anywhere(books: Books) -> dict[str, PhraseSet]:
    return {name: PhraseSet(frozenset(found), _longest(found)) for name, found in _lists(books, "anywhere").items()}


@cache
def _vocabulary(books: Books, strict: bool) -> frozenset[str]:
    return frozenset(
        word
        for section in (*_WORD_LISTS, "ranks", "plural_ranks", "suits", "colours", "codes", "keywords")
        for book, _, phrases in _listed(books, section)
        if book.section("rules").get("known_words_only", False) == strict
        for phrase in phrases
        for word in phrase
    )


def _longest(phrases: Iterable[Phrase]) -> dict[str, int]:
    give_way()
    return {phrase[0]: len(phrase) for phrase in sorted(phrases, key=len)}
