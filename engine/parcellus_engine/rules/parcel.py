"""One parcel: which cards fit, who moves next, and who takes it."""

from collections.abc import Sequence

from .cards import COLOUR, RANK, RANKS, Card, Cards
from .options import Rules

_ACE = len(RANKS) - 1


def ranks_that_fit(rules: Rules, top: Card) -> range:
    if RANK[top] == _ACE:
        return range(1)
    return range(RANK[top] + 1, RANK[top] + 2 if rules.climb == "next_higher" else len(RANKS))


def fitting(rules: Rules, top: Card, hand: Cards) -> Cards:
    ranks, colour = ranks_that_fit(rules, top), COLOUR[top]
    return tuple(card for card in hand if COLOUR[card] == colour and RANK[card] in ranks)


def next_to_move(after: int, cards_held: Sequence[int], passed: Sequence[int]) -> int | None:
    """The next seat clockwise that holds cards and has not passed. With none, the parcel is taken."""
    for step in (1, 2, 3):
        seat = (after + step) % 3
        if cards_held[seat] and seat not in passed:
            return seat
    return None


def taker(rules: Rules, top_by: int | None, passed: Sequence[int]) -> int:
    """Who takes a parcel on which nobody is left to move."""
    if top_by is None:
        raise ValueError("there is no parcel to take")
    return passed[-1] if passed and rules.empty_hand == "leaves" else top_by
