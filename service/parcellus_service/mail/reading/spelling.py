"""Other ways to write a word: with a slip of the fingers, in another alphabet, or with a case ending."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from .books import Book, Pairs, phrases_of

_MOST_SPELLINGS = 24
_LONGEST_NAME = 20
_SHORTEST_STEM = 2


def swapped(word: str) -> Iterator[str]:
    """With two letters in the wrong order, but for its first."""
    if len(word) > 3:
        yield from (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))


def slipped(book: Book, table: str, alike: Pairs) -> Iterator[tuple[str, str]]:
    """Each word with a letter added, dropped or changed, but for its first. Suits have a singular and a plural."""
    letters, shortest = book.section("slips").get("letters", ""), book.section("slips").get("shortest", _LONGEST_NAME)
    for value in book.section(table):
        spelt = [key for key, *_ in phrases_of(book, table, value, alike) if len(key) > 1 and key.isalpha()]
        for word in spelt[: 1 + (table == "suits")]:
            edits = product(range(1, len(word) + 1), ("", *letters), (0, 1)) if len(word) >= shortest else ()
            yield from ((word[:at] + letter + word[at + dropped :], value) for at, letter, dropped in edits)


def respelt(name: str, book: Book) -> set[str]:
    """The key of a name, and the likely ways to write it in the book's alphabet."""
    letters = dict(book.pairs("names", "letters"))
    choices, at = [], 0
    while at < len(name) <= _LONGEST_NAME:
        piece = name[at : at + 2] if name[at : at + 2] in letters else name[at]
        choices.append(letters.get(piece, piece).split("/"))
        at += len(piece)
    return {name, *filter(None, map("".join, islice(product(*choices), _MOST_SPELLINGS)))}


def declined(names: Iterable[str], book: Book) -> set[str]:
    endings, last = book.entries("names", "endings"), tuple(book.entries("names", "dropped"))
    stems = {name[:-1] if name.endswith(last) else name for name in names}
    return {stem + ending for stem in stems if len(stem) >= _SHORTEST_STEM for ending in endings}
