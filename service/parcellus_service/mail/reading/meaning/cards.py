"""The cards, ranks and suits that a line names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parcellus_engine.rules.cards import COLOUR, Cards

from ..language import Language, Token, any_on
from ..plain import in_latin

UNKNOWN = "?"
_LONGEST_GLUED = 12
_NO_SUCH_CARD = re.compile(r"\d\d?[cdhs]")


@dataclass(frozen=True, slots=True)
class Term:
    """A card, or as much of one as was said, in the tokens from `start` up to `end`."""

    start: int
    end: int
    rank: str = ""
    suit: str = ""
    colour: str = ""
    plural: bool = False
    wordlike: bool = False
    lends: int = 0
    """Whether bare ranks before it (-1) or after it (1) share its suit, as in "jack and queen of clubs"."""

    @property
    def card(self) -> str:
        return self.rank + self.suit if self.rank and self.suit else ""

    def among(self, cards: Cards) -> Cards:
        return tuple(
            card
            for card in cards
            if self.rank in ("", card[:-1]) and self.suit in ("", card[-1]) and self.colour in ("", COLOUR[card])
        )


def terms_in(tokens: Sequence[Token], words: Language) -> list[Term]:
    terms: list[Term] = []
    at = 0
    while at < len(tokens):
        found = list(_terms_at(tokens, at, words))
        terms += found
        at = found[-1].end if found else at + 1
    return terms


def _terms_at(tokens: Sequence[Token], at: int, words: Language) -> Iterator[Term]:
    token = tokens[at]
    if at and tokens[at - 1].on("greetings", "openers") and token.on("player") and not tokens[at - 1].on("fillers"):
        return  # "Nice one King"
    colour = words.values["colours"].get(token.key, "")
    first = at + bool(colour)
    if plural := _value("plural_ranks", tokens, first, words):
        suit = _value("suits", tokens, first + 2, words) if any_on(tokens[first + 1 : first + 2], "of") else ""
        yield Term(at, first + (3 if suit else 1), plural, suit, colour, plural=not suit)
    elif term := _from_rank(tokens, at, first, colour, words) or _from_suit(tokens, at, words):
        yield term
    elif colour and any_on(tokens[at : at + 2], "pieces"):
        yield Term(at, at + 1 + (not token.on("pieces")), colour=colour, plural=True)
    else:
        yield from _glued(token, at, words)


def _from_rank(tokens: Sequence[Token], at: int, first: int, colour: str, words: Language) -> Term | None:
    rank = _value("ranks", tokens, first, words) or _value("slipped_ranks", tokens, first, words)
    if not rank:
        return None
    token, following = tokens[first], tokens[first + 1 : first + 2]
    joined = any(joint.on("of") or (joint.key == "-" and joint.on("tie")) for joint in following)
    last = first + 1 + joined
    bracketed = [sign.key for sign in tokens[first + 1 : first + 4 : 2]] == ["(", ")"]
    if bracketed and (suit := _value("suits", tokens, first + 2, words)):
        return Term(at, first + 4, rank, suit, lends=-1)
    # "Heard" and "shades" are suits only after "king of".
    if suit := _value("suits", tokens, last, words) or (_value("slipped_suits", tokens, last, words) if joined else ""):
        spelt = len(tokens[last].key) > 1
        # "A club" is any club.
        if not (token.on("wordlike") and spelt and not joined):
            return Term(at, last + 1, rank, suit, lends=-1 if spelt or joined else 0)
        return None
    if token.on("needs_suit") or any(word.on("after_numbers") for word in following):
        return None
    if token.key in words.values["numbers"] or token.key.isdigit():
        if at and tokens[at - 1].on("before_numbers"):
            return None
        goes_on = any(word.on("word") and not word.on("and", "polite", "then", "auto", "hedges") for word in following)
        listed = goes_on and _value("ranks", tokens, first + 1, words) and len(following[0].key) == 1
        if token.on("wordlike") and ((goes_on and not listed) or (following and token.text.islower())):
            return None
    return Term(at, first + 1, rank, colour=colour)


def _from_suit(tokens: Sequence[Token], at: int, words: Language) -> Term | None:
    token = tokens[at]
    suit = _value("suits", tokens, at, words)
    if not suit or (len(token.key) == 1 and token.on("word")):
        return None
    last = at + 1 + any(sign.on("colon") for sign in tokens[at + 1 : at + 2])
    if _has_suits_first(tokens, at, words):
        return Term(at, at + 2, _value("ranks", tokens, at + 1, words), suit, lends=1)
    ranked = _from_rank(tokens, last, last, "", words)
    if ranked and not ranked.suit:
        return Term(at, ranked.end, ranked.rank, suit, lends=1)
    # On its own, this heart is affection.
    return None if token.key == "❤" else Term(at, at + 1, suit=suit, plural=True)


def _has_suits_first(tokens: Sequence[Token], at: int, words: Language) -> bool:
    """Whether suits and ranks take turns from here and end in a rank, as in "♦J ♦Q ♣Q"."""
    pairs = 0
    while pairs < _LONGEST_GLUED and _value("suits", tokens, at, words):
        if not _value("ranks", tokens, at + 1, words):
            return False
        at, pairs = at + 2, pairs + 1
    return pairs > 1


def _glued(token: Token, at: int, words: Language) -> Iterator[Term]:
    """As "KC", "JDQDKD" and "JQK" are."""
    if len(token.text) > _LONGEST_GLUED or not token.text.isalnum():
        return
    ranks, suits = words.values["ranks"], words.values["suits"]
    for spelling in dict.fromkeys((token.key, in_latin(token.text).casefold())):
        pairs = re.findall(r"(10|.)(.?)", spelling)
        # "Asks" is not two cards.
        if all(rank in ranks and suit in suits for rank, suit in pairs) and (len(pairs) != 2 or token.text.isupper()):
            wordlike = token.on("wordlike") and not token.text.isupper()
            yield from (Term(at, at + 1, ranks[rank], suits[suit], wordlike=wordlike) for rank, suit in pairs)
            return
    if _NO_SUCH_CARD.fullmatch(token.key):
        yield Term(at, at + 1, UNKNOWN, suits[token.key[-1]])
    elif len(set(token.key)) == len(token.key) == 3 and all(_is_bare_rank(key, words) for key in token.key):
        yield from (Term(at, at + 1, ranks[key]) for key in token.key)


def _is_bare_rank(key: str, words: Language) -> bool:
    return key in words.values["ranks"] and "needs_suit" not in words.kinds.get((key,), ())


def _value(table: str, tokens: Sequence[Token], at: int, words: Language) -> str:
    if at >= len(tokens):
        return ""
    values, token = words.values[table], tokens[at]
    return values.get(token.key) or (values.get(in_latin(token.text).casefold(), "") if len(token.key) == 1 else "")
