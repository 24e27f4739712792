"""The move that a standing order makes."""

from .actions import Action, Pass, Play
from .cards import Cards
from .view import View, pass_takes, playable


def ordered(seen: View, cards: Cards, takes: bool) -> Action:
    """The first of the cards that fits, or a pass. With `takes`, a pass whenever that takes the parcel."""
    fits = () if takes and pass_takes(seen) else playable(seen)
    return next((Play(card) for card in cards if card in fits), Pass())
