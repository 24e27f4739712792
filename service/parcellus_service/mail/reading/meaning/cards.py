"""The cards, ranks and suits that a line names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parcellus_engine.rules.cards import COLOUR, Cards

from ..language import Language, Token, any_on
from ..merging import OR
from ..plain import in_latin

UNKNOWN = "?"
_LONGEST_GLUED = 12
_LONGEST_COMPOUND = 20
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
    rivals: Cards = ()
    """What else its code stands for in the player's language."""

    @property
    def card(self) -> str:
        return self.rank + self.suit if self.rank and self.suit else ""

    def among(self, cards: Cards) -> Cards:
        ranks, suits = self.rank.split(OR), self.suit.split(OR)
        return tuple(
            card
            for card in cards
            if card in self.rivals
            or (
                (not self.rank or card[:-1] in ranks)
                and (not self.suit or card[-1] in suits)
                and self.colour in ("", COLOUR[card])
            )
        )


def settled(terms: Sequence[Term], hand: Cards) -> list[Term]:
    """A spelling with several meanings stands for the only one that the player holds, or else for no known card."""
    # Beside "JD" and "QD", "KD" is a code of the same sort.
    by_codes = any(term.card and term.end - term.start == 1 and not (term.lends or term.rivals) for term in terms)
    return [_settled(replace(term, rivals=()) if by_codes and not term.wordlike else term, hand) for term in terms]


def _settled(term: Term, hand: Cards) -> Term:
    if OR not in term.rank + term.suit and set(term.rivals).isdisjoint(hand):
        return term
    held = term.among(hand)
    if term.card and len(held) == 1 and held[0] not in term.rivals:
        return replace(term, rank=held[0][:-1], suit=held[0][-1])
    return replace(term, rank=f"{term.rank}{OR}{UNKNOWN}")


def terms_in(tokens: Sequence[Token], words: Language) -> list[Term]:
    terms: list[Term] = []
    at = 0
    while at < len(tokens):
        found = list(_terms_at(tokens, at, words))
        if found and terms and terms[-1].lends == 1 and _takes_next_suit(found[0], tokens, words):
            found = [Term(at, at + 1, found[0].rank)]
        terms += found
        at = found[-1].end if found else at + 1
    return terms


def _takes_next_suit(term: Term, tokens: Sequence[Token], words: Language) -> bool:
    """As the queen would in "diamond jack queen club king", where the suits come first."""
    if "suits_first" not in words.rules or not term.card or term.lends == 1 or term.end - term.start != 2:
        return False
    return _rank_after(tokens, term.end - 1, words) is not None


def _rank_after(tokens: Sequence[Token], suit: int, words: Language) -> int | None:
    """The place of the rank that follows a suit, with or without a hyphen."""
    at = suit + 1 + any(sign.key == "-" and sign.on("tie") for sign in tokens[suit + 1 : suit + 2])
    rank = _value("ranks", tokens, at, words) or _value("slipped_ranks", tokens, at, words)
    if not rank or any_on(tokens[at + 1 : at + 2], "after_numbers"):
        return None
    touches = tokens[at].start == tokens[at - 1].end
    return at if touches or not _is_little_word(tokens, at, words) else None


def _is_little_word(tokens: Sequence[Token], at: int, words: Language) -> bool:
    """Whether a letter that could be a rank or suit is a word of the sentence, as it is if another word follows."""
    following = [token for token in tokens[at + 1 : at + 2] if token.on("word")]
    if not tokens[at].on("little_words") or not following or following[0].on("and", "polite", "then", "auto"):
        return False
    return not (len(following[0].key) == 1 and tokens[at].text.isupper() and _value("ranks", tokens, at + 1, words))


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
    elif card := words.values["codes"].get(token.key) or _compound(token.key, words):
        yield Term(at, at + 1, card[:-1], card[-1], wordlike=token.on("wordlike") and not token.text.isupper(), lends=1)
    else:
        yield from _glued(token, at, words)


def _compound(key: str, words: Language) -> str:
    """The card whose suit and rank are written as one word."""
    if "compounds" not in words.rules or len(key) > _LONGEST_COMPOUND:
        return ""
    ranks, suits = words.values["ranks"], words.values["suits"]
    parts = ((ranks.get(key[at:], UNKNOWN), suits.get(key[:at], UNKNOWN)) for at in range(2, len(key)))
    return next((rank + suit for rank, suit in parts if rank + suit in COLOUR), "")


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
        if token.on("little_words") and tokens[last].on("word"):
            return Term(at, last + 1, rank, suit, lends=-spelt) if _is_lettered(token, tokens[last]) else None
        # "A club" is any club.
        if not (token.on("wordlike") and spelt and not joined):
            return Term(at, last + 1, rank, suit, lends=-1 if spelt or joined else 0)
        return None
    needs_suit = token.on("needs_suit") and not (token.on("bare_letters") and token.text.isupper())
    if needs_suit or any_on(following, "after_numbers") or _is_little_word(tokens, first, words):
        return None
    if token.key in words.values["numbers"] or token.key.isdigit():
        if at and tokens[at - 1].on("before_numbers"):
            return None
        goes_on = any(word.on("word") and not word.on("and", "polite", "then", "auto", "hedges") for word in following)
        listed = goes_on and _value("ranks", tokens, first + 1, words) and len(following[0].key) == 1
        if token.on("wordlike") and ((goes_on and not listed) or (following and token.text.islower())):
            return None
    return Term(at, first + 1, rank, colour=colour)


def _is_lettered(rank: Token, suit: Token) -> bool:
    """Whether a letter that is also a word makes a card with the suit after it."""
    return suit.on("after_letters") or (len(suit.key) == 1 and rank.text.isupper())


def _from_suit(tokens: Sequence[Token], at: int, words: Language) -> Term | None:
    token = tokens[at]
    suit = _value("suits", tokens, at, words)
    if not suit or (len(token.key) == 1 and token.on("word")):
        return None
    last = at + 1 + any(sign.on("colon") for sign in tokens[at + 1 : at + 2])
    if "suits_first" in words.rules and (place := _rank_after(tokens, at, words)):
        own_suit = _value("suits", tokens, place + 1, words) and not _rank_after(tokens, place + 1, words)
        if not own_suit:
            rank = _value("ranks", tokens, place, words) or _value("slipped_ranks", tokens, place, words)
            return Term(at, place + 1, rank, suit, lends=1)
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
            others = "" if token.on("wordlike") and not wordlike else words.values["rival_codes"].get(spelling, "")
            rivals = tuple(filter(None, others.split(OR)))
            yield from (Term(at, at + 1, ranks[r], suits[s], wordlike=wordlike, rivals=rivals) for r, s in pairs)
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
    if table == "suits" and len(token.key) == 1 and _is_little_word(tokens, at, words):
        return ""
    return values.get(token.key) or (values.get(in_latin(token.text).casefold(), "") if len(token.key) == 1 else "")
