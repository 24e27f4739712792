"""Where the unseen cards may be, judged from what a seat knows and from how the others have played."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ..rules.cards import DECK, RANK, Card
from ..rules.event_view import Facts
from ..rules.options import Rules
from ..rules.parcel import fitting
from ..rules.state import SEATS, receiver
from ..rules.view import DealView, View
from .card_bits import BIT

# How likely a seat is to hold a card that `medium` would have played in its place, from a seat that has never
# surprised to one that is taken to move at random.
_LEAST_DOUBT, _MOST_DOUBT = 0.03, 0.65
_SURPRISES_FOR_RANDOM = 2
# By its highest rank, how much a gift surprises: `medium` gives its lowest three.
_GIFT_SURPRISE = (0, 0, 0, 0, 0.4, 1)
# By rank: most players give their low cards and keep their high ones.
_KEEPS = (0.05, 0.2, 0.6, 1.2, 1.7, 2.0)


@dataclass(frozen=True, slots=True)
class Habits:
    """By seat: the cards that it has not played in this deal when it might have, and how far it is from `medium`."""

    withheld: tuple[frozenset[Card], ...]
    whim: tuple[float, ...]

    def doubt(self, seat: int) -> float:
        return _LEAST_DOUBT + (_MOST_DOUBT - _LEAST_DOUBT) * self.whim[seat]


def habits(rules: Rules, me: int, events: Sequence[Facts]) -> Habits:
    withheld: list[set[Card]] = [set(), set(), set()]
    surprises = [0.0, 0.0, 0.0]
    # The cards that I gave in this deal and have not seen since, who has them, and who gave to me.
    gave, given_to, giver = set[Card](), me, me
    top, top_by = None, None
    for event, following in zip(events, [*events[1:], {}], strict=False):
        seat = event.get("seat", me)
        fits = set(fitting(rules, top, DECK)) if top else set[Card]()
        match event["type"]:
            case "cards_dealt":
                withheld, top, given_to = [set(), set(), set()], None, receiver(me, event["gives_to"])
                giver = receiver(given_to, event["gives_to"])
            case "cards_given" if seat == me:
                gave = set(event["cards"])
            case "cards_received":
                surprises[giver] += _GIFT_SURPRISE[max(RANK[card] for card in event["cards"])]
            case "card_turned_up":
                top, top_by = event["card"], seat
            case "card_played":
                # On its own top card, a pass would have taken the parcel.
                surprises[seat] += event["card"] in withheld[seat] or top_by == seat
                top, top_by = event["card"], seat
                withheld[seat].update(card for card in fits if RANK[card] < RANK[event["card"]])
                gave.discard(top)
            case "passed" if (following.get("type"), following.get("seat")) != ("parcel_taken", seat):
                surprises[seat] += seat == given_to and bool(fits & gave)
                withheld[seat] |= fits
    whim = tuple(0 if seat == me else min(surprises[seat] / _SURPRISES_FOR_RANDOM, 1) for seat in SEATS)
    return Habits(tuple(map(frozenset, withheld)), whim)


class Guesser:
    """Deals the unseen cards to the two other hands and the reserve, each way as often as it is likely."""

    def __init__(self, seen: View, deal: DealView, me: int, known: Habits) -> None:
        self._seats = first, second = [seat for seat in SEATS if seat != me]
        self._sure = [0, 0, 0]
        self._sure[me] = sum(BIT[card] for card in seen.hand)
        self._sure[receiver(me, deal.gives_to)] = sum(BIT[card] for card in seen.gave if card not in deal.seen)
        unseen = [card for card in DECK if card not in (*seen.hand, *seen.gave, *deal.seen)]
        held = seen.cards_held if deal.phase == "playing" else (6, 6, 6)
        self._room = tuple(held[seat] - self._sure[seat].bit_count() for seat in self._seats)
        self._cards = [
            (BIT[card], _weight(card, first, seen, deal, me, known), _weight(card, second, seen, deal, me, known))
            for card in unseen
        ]
        # The total weight of all ways to place the cards from each one on, by the room left in the two hands.
        self._ways: list[dict[tuple[int, int], float]] = [{(0, 0): 1.0}]
        for _, to_first, to_second in reversed(self._cards):
            ways: dict[tuple[int, int], float] = {}
            for (a, b), weight in self._ways[0].items():
                for room, more in (((a, b), 1.0), ((a + 1, b), to_first), ((a, b + 1), to_second)):
                    if room[0] <= self._room[0] and room[1] <= self._room[1]:
                        ways[room] = ways.get(room, 0.0) + weight * more
            self._ways.insert(0, ways)

    def guess(self, chance: Random) -> tuple[list[int], list[int]]:
        """The three hands, and the reserve in some order."""
        hands, reserve = self._sure.copy(), []
        (first, second), (a, b) = self._seats, self._room
        for place, (bit, to_first, to_second) in enumerate(self._cards):
            after = self._ways[place + 1]
            pick = chance.random() * self._ways[place][a, b]
            if a and ((pick := pick - to_first * after.get((a - 1, b), 0.0)) < 0 or (not b and (a, b) not in after)):
                hands[first] |= bit
                a -= 1
            elif b and (pick < to_second * after.get((a, b - 1), 0.0) or (a, b) not in after):
                hands[second] |= bit
                b -= 1
            else:
                reserve.append(bit)
        chance.shuffle(reserve)
        return hands, reserve


def _weight(card: Card, seat: int, seen: View, deal: DealView, me: int, known: Habits) -> float:
    """How likely the seat is to hold the card, against 1 for its lying in the reserve."""
    weight = known.doubt(seat) if card in known.withheld[seat] else 1.0
    # The seat that I gave to holds my cards, which are known, and three that it chose to keep.
    if seen.received and seat == receiver(me, deal.gives_to) and known.whim[seat] < 1:
        weight *= _KEEPS[RANK[card]]
    return weight
