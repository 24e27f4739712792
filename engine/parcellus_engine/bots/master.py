"""`house:master`: do what a network that learnt by self-play likes best."""

from collections.abc import Sequence

from ..learnt.features import PASS, choices, features
from ..learnt.knowledge import CARDS, Knowledge, knowledge, picking
from ..learnt.weights import PLAYER, network
from ..rules.actions import Action, Give, Pass, Play
from ..rules.cards import Card
from ..rules.event_view import Facts
from ..rules.state import GIFT_SIZE
from ..rules.view import View, legal_actions


def master(seen: View, events: Sequence[Facts]) -> Action:
    """`events` are the latest ones, as this seat may see them. It throws no dice."""
    actions = legal_actions(seen)
    if len(actions) == 1 or seen.deal is None:
        return actions[0]
    known = knowledge(seen, events)
    if not known.giving:
        choice, cards = _favourite(known)
        return Pass() if choice == PASS else Play(_card(cards))
    gift = []
    for _ in range(GIFT_SIZE):
        _, cards = _favourite(known)
        gift.append(_card(cards))
        known = picking(known, cards & -cards)
    return Give(tuple(gift))


def _favourite(known: Knowledge) -> tuple[int, int]:
    liking = network(PLAYER)(features(known))
    return max(((choice, cards) for choice, cards in enumerate(choices(known)) if cards), key=lambda it: liking[it[0]])


def _card(alike: int) -> Card:
    return CARDS[(alike & -alike).bit_length() - 1]
