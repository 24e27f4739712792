"""`house:hard`: try each action in many guessed layouts of the unseen cards, and take the one that does best."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from ..rules.actions import Action, Give, Play
from ..rules.cards import RANK
from ..rules.event_view import Facts
from ..rules.state import GIFT_SIZE, SEATS, receiver
from ..rules.view import DealView, View, legal_actions
from .card_bits import BIT, CARD, mask
from .guessing import Guesser, habits
from .rollout import PASS, Position, play_out, prospects

ROLLOUTS = 3000
# Enough for the whole of this deal and the two before.
EVENTS_REMEMBERED = 200
# Only a slow or busy machine gets this far.
MOST_SECONDS = 0.1
_BY_RANK = sorted(CARD, key=lambda bit: RANK[CARD[bit]])

# For one layout, the final scores after each action that is asked about.
Trial = Callable[[list[int], list[int], Sequence[Action]], list[list[int]]]


def hard(seen: View, events: Sequence[Facts], chance: Random, seconds: float = MOST_SECONDS) -> Action:
    """`events` are the latest ones, as this seat may see them."""
    actions, deal, me = list(legal_actions(seen)), seen.deal, seen.seat
    if len(actions) == 1 or deal is None or me is None:
        return actions[0]
    stop = time.monotonic() + seconds
    known = habits(seen.rules, me, events)
    guesser = Guesser(seen, deal, me, known)
    start = Position(seen.rules, me, seen.scores, seen.taken, whim=known.whim)
    trial = (_giving if deal.phase == "giving" else _playing)(seen, deal, start, chance)
    merits = dict.fromkeys(actions, 0.0)
    # Each round drops the worse half, so the effort goes into telling the best apart.
    rounds = (len(actions) - 1).bit_length()
    for _ in range(rounds):
        for _ in range(min(ROLLOUTS // rounds // len(actions), 600)):
            for action, scores in zip(actions, trial(*guesser.guess(chance), actions), strict=True):
                merits[action] += prospects(seen.rules, scores, me)
            if time.monotonic() > stop:
                return max(actions, key=merits.__getitem__)
        actions = sorted(actions, key=merits.__getitem__, reverse=True)[: (len(actions) + 1) // 2]
    return actions[0]


def _playing(seen: View, deal: DealView, start: Position, chance: Random) -> Trial:
    passed = sum(1 << seat for seat in deal.passed)
    parcel, top = mask(deal.parcel), BIT[deal.parcel[-1]]
    start = replace(start, parcel=parcel, top=top, top_by=deal.top_by or 0, passed=passed)

    def trial(hands: list[int], reserve: list[int], actions: Sequence[Action]) -> list[list[int]]:
        return [
            play_out(start, hands, reserve, chance, BIT[it.card] if isinstance(it, Play) else PASS) for it in actions
        ]

    return trial


def _giving(seen: View, deal: DealView, start: Position, chance: Random) -> Trial:
    me, start = start.seat, replace(start, seat=deal.dealer)
    masks: dict[Action, int] = {
        action: mask(action.cards) for action in legal_actions(seen) if isinstance(action, Give)
    }
    mine_to = receiver(me, deal.gives_to)

    def trial(hands: list[int], reserve: list[int], actions: Sequence[Action]) -> list[list[int]]:
        after = hands.copy()
        for seat in SEATS:
            if seat != me:
                gift = sum([bit for bit in _BY_RANK if bit & hands[seat]][:GIFT_SIZE])
                after[seat] ^= gift
                after[receiver(seat, deal.gives_to)] ^= gift
        results = []
        for action in actions:
            tried = after.copy()
            tried[me] ^= masks[action]
            tried[mine_to] ^= masks[action]
            results.append(play_out(start, tried, reserve, chance))
        return results

    return trial
