"""The files in words/, one for each language, and the notation of their lists. en.toml explains it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, product
from typing import Any

from ..giving_way import give_way
from .plain import keys_of

Phrase = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]

_FOLDER = files(__package__) / "words"
_CHOICE = re.compile(r"\(([^()]+)\)")


@dataclass(frozen=True, slots=True, eq=False)
class Book:
    sections: Mapping[str, Mapping[str, Any]]

    def section(self, name: str) -> Mapping[str, Any]:
        """A file leaves out what it does not need."""
        return self.sections.get(name, {})

    def entries(self, section: str, name: str) -> list[str]:
        return [entry.strip() for entry in self.section(section).get(name, "").split(",") if entry.strip()]

    def pairs(self, section: str, name: str) -> Pairs:
        """Of a list such as "ä=ae, ö=oe"."""
        return tuple((left, right) for left, _, right in (it.partition("=") for it in self.entries(section, name)))


@cache
def book_codes() -> tuple[str, ...]:
    return tuple(sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")))


@cache
def book_of(code: str) -> Book:
    """Empty for a language that has no file, so that its players are still understood in the next."""
    if code not in book_codes():
        return Book({})
    return Book(tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8")))


def in_any_book(section: str, name: str) -> list[str]:
    return [entry for code in book_codes() for entry in book_of(code).entries(section, name)]


@cache
def phrases_of(book: Book, section: str, name: str, alike: Pairs) -> tuple[Phrase, ...]:
    """All that a list stands for, in its order. `alike` are the letters to replace."""
    letters, found = str.maketrans(dict(alike)), list[Phrase]()
    for entry in book.entries(section, name):
        give_way()
        words = [[keys_of(form.casefold().translate(letters)) for form in _forms(it, book)] for it in entry.split()]
        found += filter(None, (tuple(chain(*keys)) for keys in product(*words)))
    return tuple(found)


def _forms(word: str, book: Book) -> Iterator[str]:
    named = book.section("declensions")
    for variant in word.split("|"):
        parts = enumerate(_CHOICE.split(variant))
        yield from map("".join, product(*(named.get(it, it).split("/") if at % 2 else [it] for at, it in parts)))
