"""Any house bot's move, by its level."""

from collections.abc import Sequence
from random import Random

from ..learnt.weights import LONGEST_TARGET
from ..rules.actions import Action
from ..rules.event_view import Facts
from ..rules.view import View
from . import BOTS, INSTANT, MASTER
from .hard import EVENTS_REMEMBERED as EVENTS_REMEMBERED
from .hard import MOST_SECONDS, hard
from .master import master


def choose(level: str, seen: View, events: Sequence[Facts], chance: Random, seconds: float = MOST_SECONDS) -> Action:
    """`events` are the latest ones, as this seat may see them. With no limit on `seconds`, `chance` fixes the move."""
    if level not in BOTS:
        raise ValueError(f"there is no house bot {level!r}: the levels are {', '.join(BOTS)}")
    if level in INSTANT:
        return INSTANT[level](seen, chance)
    if level == MASTER and seen.rules.target <= LONGEST_TARGET:
        return master(seen, events)
    return hard(seen, events, chance, seconds)
