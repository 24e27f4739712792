"""The house bots that need no time to think. Each is a function from one seat's view to an action."""

from random import Random

from ..rules.actions import Action, Give, Pass, Play
from ..rules.cards import RANK
from ..rules.state import GIFT_SIZE
from ..rules.view import View, legal_actions, pass_takes, playable


def easy(seen: View, chance: Random) -> Action:
    return chance.choice(legal_actions(seen))


def medium(seen: View, chance: Random) -> Action:
    """Give the lowest three, take a parcel when passing does, and else play the lowest card that fits."""
    if seen.deal is not None and seen.deal.phase == "giving":
        return Give(tuple(sorted(seen.hand, key=RANK.__getitem__)[:GIFT_SIZE]))
    cards = playable(seen)
    if not cards or pass_takes(seen):
        return Pass()
    return Play(min(cards, key=RANK.__getitem__))
