"""The 24 cards. A card is its written form, rank then suit: `9C`, `10H`."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = ("9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
JACK_OF_HEARTS = "JH"

RANK = {card: RANKS.index(card[:-1]) for card in DECK}
COLOUR = {card: "red" if card[-1] in "DH" else "black" for card in DECK}
_PLACE = {card: place for place, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> Cards:
    """By suit, then rank, so that the order of a hand says nothing about the deck."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def worth(parcel: Cards) -> int:
    return len(parcel) + (2 if JACK_OF_HEARTS in parcel else 0)
