"""The word lists in words/, and a line as tokens that know which lists they are on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ..giving_way import give_way
from .books import Phrase, book_of
from .merging import Merged, PhraseSet, merged
from .plain import PIECE, key_of
from .spelling import declined, respelt

_STRETCH = re.compile(r"([^\W\d_])\1{2,}+")
_NO_PHRASES = PhraseSet(frozenset(), {})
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
class Language(Merged):
    def tokens(self, text: str, names: frozenset[str] = frozenset()) -> list[Token]:
        """`names` are the keys of the words that are also of the kind `player`."""
        pieces = list(PIECE.finditer(text))
        keys = [self._unstretched(self.key(piece[0])) for piece in pieces]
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

    def key(self, piece: str) -> str:
        key = key_of(piece)
        if key.isascii():
            return key
        key = key.translate(self.alike)
        # A word in two alphabets is the known word that it looks like.
        return meant if len(key) > 2 and (meant := key.translate(self.lookalikes)) in self.own_words else key

    def keys(self, text: str) -> Phrase:
        return tuple(self.key(found[0]) for found in PIECE.finditer(text))

    def _unstretched(self, key: str) -> str:
        """As "passss" and "waaait" are "pass" and "wait"."""
        if key in self.longest or not _STRETCH.search(key):
            return key
        shorter = (_STRETCH.sub(letters, key) for letters in (r"\1\1", r"\1"))
        return next((word for word in shorter if len(word) > 1 and word in self.longest), key)

    def has(self, kind: str, text: str) -> bool:
        """Whether a phrase of this list under `anywhere` is in the text."""
        keys = self.keys(text)
        return any(self._listed(kind).is_at(keys, at) for at in range(len(keys)))

    def is_just(self, kind: str, text: str) -> bool:
        """Whether the text's words are one such phrase, and no more."""
        return tuple(key for key in self.keys(text) if any(map(str.isalnum, key))) in self._listed(kind).phrases

    def begins(self, kind: str, text: str) -> bool:
        keys = self.keys(text[:100])
        return bool(keys) and self._listed(kind).is_at(keys, 0)

    def _listed(self, kind: str) -> PhraseSet:
        give_way()
        return self.anywhere.get(kind, _NO_PHRASES)

    def is_strict_about(self, tokens: Sequence[Token]) -> bool:
        """Whether the clause may be in a language in which an unknown word could mean anything."""
        if "known_words_only" not in self.rules:
            return False
        keys = {key for token in tokens if token.on("word") for key in token.key.split()}
        foreign = any(not key.isascii() or (key in self.own_words and key not in self.other_words) for key in keys)
        return foreign or not any(key in self.other_words and key not in self.own_words for key in keys)

    def spellings(self, names: Iterable[str]) -> frozenset[str]:
        """The keys of names, also as they are written in these languages' alphabets."""
        keys = {key for name in names for key in (name, name.translate(self.alike))}
        others = {it for book in self.books for key in keys for it in respelt(key, book)}
        return frozenset(keys | (others - self.own_words))

    def cases(self, names: Iterable[str]) -> frozenset[str]:
        """Their spellings, with each ending that a name can take."""
        keys = self.spellings(names)
        return keys | ({it for book in self.books for it in declined(keys, book)} - self.own_words)


@cache
def language(codes: tuple[str, ...], *sections: str, in_club: bool = False, in_season: bool = False) -> Language:
    """The words of these languages that are always known, and those of the `sections`."""
    requests = ["member_keywords"] * (in_club or in_season) + ["club_keywords"] * in_club
    return merged(Language, tuple(map(book_of, codes)), sections, requests)


@cache
def _shared(kinds: frozenset[str]) -> frozenset[str]:
    """There are few such sets, and each is larger than the rest of its token."""
    return kinds


def any_on(tokens: Sequence[Token], *kinds: str) -> bool:
    return any(token.on(*kinds) for token in tokens)


def only(tokens: Sequence[Token], *kinds: str) -> bool:
    """Whether every word is on one of these lists. Signs do not count."""
    return all(token.on(*kinds) for token in tokens if token.on("word"))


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
