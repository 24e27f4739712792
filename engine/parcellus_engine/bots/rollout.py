"""Playing a deal out with every card known and everyone moving much as `medium` does."""

from dataclasses import dataclass
from math import exp
from random import Random

from ..rules import scoring
from ..rules.cards import JACK_OF_HEARTS
from ..rules.options import Rules
from .card_bits import BIT, fits_on

_JACK = BIT[JACK_OF_HEARTS]
_LEFT = (1, 2, 0)
PASS = 0


@dataclass(frozen=True, slots=True)
class Position:
    """The open part of a deal. With no `top`, `seat` is about to turn one up; otherwise it is to move."""

    rules: Rules
    seat: int
    scores: tuple[int, ...]
    taken: tuple[tuple[int, ...], ...]
    parcel: int = 0
    top: int = 0
    top_by: int = 0
    # A bit for each seat that has passed since the top card.
    passed: int = 0
    # For each seat, the chance that it picks a move at random instead.
    whim: tuple[float, ...] = (0, 0, 0)


def play_out(
    start: Position, hands: list[int], reserve: list[int], chance: Random, first: int | None = None
) -> list[int]:
    """The scores when the deal or the game ends. `first` is the card, or `PASS`, that the first mover must choose.

    It follows `rules.course` in a form that is many times faster, and a test holds the two together.
    """
    rules = start.rules
    fits, leaves = fits_on(rules), rules.empty_hand == "leaves"
    target = rules.target if rules.finish == "at_once" else 10**6
    hands, scores, taken = hands.copy(), list(start.scores), list(start.taken)
    seat, parcel, top, top_by, passed = start.seat, start.parcel, start.top, start.top_by, start.passed
    holding = (hands[0] > 0) | (hands[1] > 0) << 1 | (hands[2] > 0) << 2
    left, whim, draw = len(reserve), start.whim, chance.random
    while True:
        if not top:
            left -= 1
            parcel = top = reserve[left]
            top_by, passed, seat = seat, 0, _LEFT[seat]
        taker = top_by
        while waiting := holding & ~passed:
            me = 1 << seat
            if waiting & me:
                if first is not None:
                    card, first = first, None
                elif whim[seat] and (card := hands[seat] & fits[top]) and draw() < whim[seat]:
                    # Dropping all the cards that fit is a pass.
                    for _ in range(int(draw() * (card.bit_count() + 1))):
                        card &= card - 1
                    card &= -card
                elif waiting == me and (leaves or top_by == seat):
                    card = PASS
                else:
                    card = hands[seat] & fits[top]
                    card &= -card
                if card:
                    hands[seat] ^= card
                    if not hands[seat]:
                        holding ^= me
                    parcel |= card
                    top, passed = card, 0
                    top_by = taker = seat
                else:
                    passed |= me
                    if leaves:
                        taker = seat
            seat = _LEFT[seat]
        size = parcel.bit_count()
        taken[taker] += (size,)
        scores[taker] += size + 2 if parcel & _JACK else size
        if scores[taker] >= target and scoring.winner(rules, scores) is not None:
            return scores
        if not left or (leaves and not holding):
            return [score + bonus for score, bonus in zip(scores, scoring.bonus(rules, taken), strict=True)]
        seat, top = taker, 0


def prospects(rules: Rules, scores: list[int], seat: int) -> float:
    """Roughly the chance that the seat goes on to win. A lead counts for more as the target comes near."""
    best = max(scores)
    if best >= rules.target and scores.count(best) == 1:
        # A little for the margin, so that a game that is decided is still played sensibly.
        return (scores[seat] == best) + scores[seat] / 1000
    spread = 3.0 + max(rules.target - best, 0) ** 0.5
    odds = [exp((score - best) / spread) for score in scores]
    return odds[seat] / sum(odds) + scores[seat] / 1000
