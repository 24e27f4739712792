"""Cards as people type them: `kc`, `K♣`, `♣K`, `10 h`, `king of clubs`.

The reader is strict, because a misreading plays a card: the whole text must be cards. It takes linear time.
"""

import re
from collections.abc import Iterable

__all__ = ["AmbiguousCard", "CardError", "UnreadableCard", "read_card", "read_cards"]


class CardError(ValueError):
    """The text does not name cards for certain. The message says why."""


class UnreadableCard(CardError):
    """The text is not, or not only, cards."""


class AmbiguousCard(CardError):
    """The text is all cards, but one of them could be meant in two ways."""


def _spellings(**words: str) -> dict[str, str]:
    return {word: meaning.lstrip("_") for meaning, spellings in words.items() for word in spellings.split()}


# B and D are the jack and queen of some descriptions. Their T is the ace, but the ten to most card players.
_RANKS = _spellings(_9="9 nine", _10="10 ten", J="j jack knave b", Q="q queen d", K="k king", A="a ace", T="t")
_RISING = ("9", "10", "J", "Q", "K", "A")
_SUITS = _spellings(C="c club clubs ♣", D="d diamond diamonds ♦", H="h heart hearts ♥", S="s spade spades ♠")

# A fixed table, since Unicode normalisation is quadratic on some input and turns signs such as ㏊ into letters.
_PLAIN: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff")),
    **dict.fromkeys(map(ord, "'`‘’‚“”„«»‹›「」"), '"'),
    **dict(zip(map(ord, "♧♢♡♤❤、。"), "♣♦♥♠♥,.", strict=True)),
}

_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_SUIT = "|".join(sorted(filter(str.isalpha, _SUITS), key=len, reverse=True))
# A suit's letter never leads, and ends its word: otherwise "ha" and "asks" would be cards.
_CARD = re.compile(
    rf"(?P<rank>{_RANK})(?P<joint> of | ?)(?P<suit>(?:{_SUIT})(?!\w)|[♣♦♥♠])"
    rf"|(?P<symbol>[♣♦♥♠]) ?(?P<rank_after>{_RANK})(?!\w)"
)
_START = re.compile(r'[ "]*+')
_BETWEEN = re.compile(r'[ "]*+,?[ "]*+(?:(?:and\b|&)[ "]*+)?')
_END = re.compile(r'[ "]*+(?:\.|!++)?[ "]*+\Z')
HOW_TO_WRITE = "Write the rank, then the suit, as in 10H or KC."


def read_card(text: str) -> str:
    """The one card that `text` names, in the form that the API takes, such as `10H`."""
    cards = read_cards(text)
    if len(cards) > 1:
        raise UnreadableCard(f"That is {len(cards)} cards, and one is wanted.")
    return cards[0]


def read_cards(text: str) -> list[str]:
    """The one or more cards that `text` names, in the order typed."""
    plain = normalised(text)
    cards: list[str] = []
    doubt = None
    at = _past(_START, plain, 0)
    while True:
        found = _CARD.match(plain, at)
        if not found:
            raise UnreadableCard(_why_unreadable(plain[at : at + 40]))
        rank, suit = _RANKS[found["rank"] or found["rank_after"]], _SUITS[found["suit"] or found["symbol"]]
        cards.append(rank + suit)
        if rank == "T":
            doubt = doubt or f"T{suit} could be the ten or, in some descriptions, the ace. Write 10{suit} or A{suit}."
        elif found[0] in ("a club", "a diamond", "a heart", "a spade"):
            doubt = doubt or f'"{found[0]}" could be any {found["suit"]}. For the ace, write A{suit}.'
        if _END.match(plain, found.end()):
            break
        at = _past(_BETWEEN, plain, found.end())
    if doubt:
        raise AmbiguousCard(doubt)
    return cards


def is_rank_or_suit(word: str) -> bool:
    """`word` is in lower case."""
    return word in _RANKS or word in _SUITS


def low_to_high(cards: Iterable[str]) -> tuple[str, ...]:
    """By rank, then suit. The cards are as the API writes them."""
    return tuple(sorted(cards, key=lambda card: (_RISING.index(card[:-1]), card[-1])))


def normalised(text: str) -> str:
    """In lower case with single spaces, and with one form of each letter, quote and suit symbol."""
    return " ".join(text.translate(_PLAIN).lower().split())


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _why_unreadable(rest: str) -> str:
    if not rest:
        return f"A card is missing. {HOW_TO_WRITE}"
    word = "".join(letter if letter.isprintable() else "?" for letter in rest.split()[0][:20])
    if word in _RANKS:
        return f'"{word}" needs a suit: C, D, H or S. {HOW_TO_WRITE}'
    if word in _SUITS:
        return f'"{word}" needs a rank before it. {HOW_TO_WRITE}'
    if re.fullmatch(r"\d+[cdhs♣♦♥♠]", word):
        return f"There is no {word.upper()} in this pack: the ranks are 9, 10, J, Q, K and A."
    return f'"{word}" is not a card. {HOW_TO_WRITE}'
