"""The word lists in words/, and a line as tokens that know which lists they are on."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from string import ascii_lowercase

from ..giving_way import give_way
from .plain import PIECE, SUIT_SIGNS, key_of, keys_of

Phrase = tuple[str, ...]

# The lists in whose words a slip of the fingers is forgiven.
_FORGIVING = ("ranks", "suits", "pass", "verbs", "prepositions")
_STRETCH = re.compile(r"([a-z])\1{2,}+")
_SEARCHED_AT_ONCE = 500
_LONGEST_PHRASE = 20
_SIGNS = {
    **dict.fromkeys(".!", "stop_sign"),
    **dict.fromkeys(",;()[]{}<>|~•·", "pause"),
    **dict.fromkeys("/+&", "tie"),
    "?": "query",
    ":": "colon",
    "…": "dots",
}


@dataclass(frozen=True, slots=True)
class Token:
    """A word, a listed phrase or a sign. `kinds` has the names of its lists, and `word` or the sort of sign."""

    text: str
    key: str
    start: int
    end: int
    kinds: frozenset[str]

    def on(self, *kinds: str) -> bool:
        give_way()  # Every pass over a reply's words comes through here.
        return not self.kinds.isdisjoint(kinds)


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    kinds: Mapping[Phrase, frozenset[str]]
    longest: Mapping[str, int]
    """For a first word, the length of the longest phrase."""
    values: Mapping[str, Mapping[str, str]]
    """For a table such as `ranks`, what each spelling stands for."""
    patterns: Mapping[str, re.Pattern[str]]
    endings: Mapping[str, tuple[str, ...]]

    def tokens(self, text: str, names: frozenset[str] = frozenset()) -> list[Token]:
        """`names` are the keys of the words that are also of the kind `player`."""
        pieces = list(PIECE.finditer(text))
        keys = [self._unstretched(key_of(piece[0])) for piece in pieces]
        tokens, at = [], 0
        while at < len(keys):
            give_way()
            size = min(self.longest.get(keys[at], 1), len(keys) - at)
            while size > 1 and tuple(keys[at : at + size]) not in self.kinds:
                size -= 1
            phrase = tuple(keys[at : at + size])
            key, start, end = " ".join(phrase), pieces[at].start(), pieces[at + size - 1].end()
            own = {"word" if size > 1 else _sort_of(pieces[at]), *(["player"] if key in names else [])}
            tokens.append(Token(text[start:end], key, start, end, _shared(self.kinds.get(phrase, frozenset()) | own)))
            at += size
        return tokens

    def _unstretched(self, key: str) -> str:
        """As "passss" and "waaait" are "pass" and "wait"."""
        if key in self.longest or not _STRETCH.search(key):
            return key
        shorter = (_STRETCH.sub(letters, key) for letters in (r"\1\1", r"\1"))
        return next((word for word in shorter if len(word) > 1 and word in self.longest), key)

    def has(self, kind: str, text: str) -> bool:
        """Whether a phrase of this list under `anywhere` is in the text."""
        keys = keys_of(text)
        for at in range(0, len(keys), _SEARCHED_AT_ONCE):
            give_way()
            if self.patterns[kind].search(f" {' '.join(keys[at : at + _SEARCHED_AT_ONCE + _LONGEST_PHRASE])} "):
                return True
        return False

    def is_just(self, kind: str, text: str) -> bool:
        """Whether the text's words are one such phrase, and no more."""
        keys = [key for key in keys_of(text) if any(map(str.isalnum, key))]
        return bool(self.patterns[kind].fullmatch(f" {' '.join(keys)} "))

    def begins(self, kind: str, text: str) -> bool:
        return bool(self.patterns[kind].match(f" {' '.join(keys_of(text[:100]))} "))


@cache
def language(codes: tuple[str, ...], *sections: str, in_club: bool = False, in_season: bool = False) -> Language:
    """The words of these languages that are always known, and those of the `sections`."""
    kinds: dict[Phrase, frozenset[str]] = {}
    values: dict[str, dict[str, str]] = {}
    anywhere: dict[str, list[str]] = {}
    endings: dict[str, tuple[str, ...]] = {}
    for book in map(_book, codes):
        for kind, listed in book["endings"].items():
            endings[kind] = (*endings.get(kind, ()), *(ending for (ending,) in _phrases(listed, "endings")))
        for section in ("always", *sections):
            for kind, listed in book[section].items():
                for phrase in _phrases(listed, kind):
                    kinds[phrase] = kinds.get(phrase, frozenset()) | {kind}
        for table in ("ranks", "plural_ranks", "suits", "colours", "numbers", "units", "keywords"):
            for value, listed in book[table].items():
                values.setdefault(table, {}).update({" ".join(phrase): value for phrase in _phrases(listed, table)})
        for table, known in (("member_keywords", in_club or in_season), ("club_keywords", in_club)):
            for value, listed in book[table].items() if known else ():
                values["keywords"].update({" ".join(phrase): value for phrase in _phrases(listed, "keywords")})
        for table in ("ranks", "suits"):
            values.setdefault(f"slipped_{table}", {}).update(_slipped(book[table], book["slips"]["words"], table))
        for kind, listed in book["anywhere"].items():
            anywhere.setdefault(kind, []).extend(re.escape(" ".join(phrase)) for phrase in _phrases(listed, kind))
    values["suits"].update(SUIT_SIGNS)
    longest = {phrase[0]: len(phrase) for phrase in sorted(kinds, key=len)}
    patterns = {kind: re.compile(f" (?:{'|'.join(listed)}) ") for kind, listed in anywhere.items()}
    return Language(kinds, longest, values, patterns, endings)


@cache
def _shared(kinds: frozenset[str]) -> frozenset[str]:
    """There are few such sets, and each is larger than the rest of its token."""
    return kinds


def any_on(tokens: Sequence[Token], *kinds: str) -> bool:
    return any(token.on(*kinds) for token in tokens)


def only(tokens: Sequence[Token], *kinds: str) -> bool:
    """Whether every word is on one of these lists. Signs do not count."""
    return all(token.on(*kinds) for token in tokens if token.on("word"))


@cache
def _book(code: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "words" / f"{code}.toml").read_text(encoding="utf-8"))


def _phrases(listed: str, kind: str) -> Iterator[Phrase]:
    for entry in filter(str.strip, listed.split(",")):
        for words in product(*(word.split("|") for word in entry.split())):
            phrase = keys_of(" ".join(words))
            yield phrase
            if kind in _FORGIVING and len(phrase) == 1 and len(word := phrase[0]) > 3:
                yield from ((word[:at] + word[at + 1] + word[at] + word[at + 2 :],) for at in range(1, len(word) - 1))


def _slipped(spellings: Mapping[str, str], real_words: str, table: str) -> Iterator[tuple[str, str]]:
    """Each word with a letter added, dropped or changed, but for its first. Suits have a singular and a plural."""
    real = set(keys_of(real_words))
    for value, listed in spellings.items():
        for word in [key for key in keys_of(listed) if len(key) > 1 and key.isalpha()][: 1 + (table == "suits")]:
            edits = product(range(1, len(word) + 1), ("", *ascii_lowercase), (0, 1)) if len(word) > 3 else ()
            slips = {word[:at] + letter + word[at + dropped :] for at, letter, dropped in edits}
            yield from ((slip, value) for slip in slips - real)


def _sort_of(piece: re.Match[str]) -> str:
    text = piece[0]
    if piece["word"]:
        return "word"
    if text.startswith(".."):
        return "dots"
    if text[0] in "-–—/=":
        around = piece.string[max(piece.start() - 1, 0) : piece.end() + 1]
        # "body=KC" is a piece of a link.
        return "pause" if " " in around else {"-": "tie", "/": "tie", "=": "word"}.get(text, "pause")
    if piece["face"] or (text not in _SIGNS and text >= "\u2190" and text != "\ufffd"):
        return "emoji"
    # A sign that means nothing here, such as that of an unreadable byte, is a word that nobody knows.
    return _SIGNS.get(text, "word")
