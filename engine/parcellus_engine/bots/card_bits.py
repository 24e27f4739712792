"""Cards as bits, for speed. Within a colour they are in order of rank, so the lowest bit is the lowest card."""

from collections.abc import Iterable
from functools import cache

from ..rules.cards import COLOUR, DECK, RANK, Card
from ..rules.options import Rules
from ..rules.parcel import fitting

BIT = {card: 1 << place for place, card in enumerate(sorted(DECK, key=lambda card: (COLOUR[card], RANK[card])))}
CARD = {bit: card for card, bit in BIT.items()}


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


@cache
def fits_on(rules: Rules) -> dict[int, int]:
    """For each top card, all that fit on it."""
    return {BIT[top]: mask(fitting(rules, top, DECK)) for top in DECK}
