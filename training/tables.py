"""Thousands of games at once, in arrays. It follows the engine's rules, and a test holds the two together."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from parcellus_engine.learnt.knowledge import CARDS, JACK, NINES, Knowledge, fits_on
from parcellus_engine.rules.options import Climb
from parcellus_engine.rules.scoring import BONUS

Array = NDArray[Any]

_FITS = np.array([[fits_on(climb, top) for top in CARDS] for climb in get_args(Climb)])
# After a seat, and by a bit for each seat that may still move, who does. With none, the seat itself.
_NEXT = np.array(
    [
        [next((it % 3 for it in range(seat + 1, seat + 4) if may >> it % 3 & 1), seat) for may in range(8)]
        for seat in range(3)
    ]
)
_SEAT_BITS = np.array([1, 2, 4])
_PICKS = 9


class Terms(NamedTuple):
    """The options of some games, named as in `Knowledge`. `whim` says who plays each seat: see `opponents.py`."""

    next_higher: Array
    bonus: Array
    empty_passes: Array
    alternate: Array
    end_of_deal: Array
    target: Array
    whim: Array


class Tables:
    """Every method takes the numbers of the tables that it is to work on. A game that ends is followed by a new one."""

    def __init__(self, count: int, draw_terms: Callable[[int], Terms], chance: np.random.Generator) -> None:
        self.chance, self._draw_terms, self.all = chance, draw_terms, np.arange(count)
        self.terms = draw_terms(count)
        self.hands, self.gave, self.played, self.withheld = np.zeros((4, count, 3), int)
        self.surprises, self.merits, self.scores = np.zeros((3, count, 3), int)
        self.seat, self.dealer, self.number, self.picks, self.reserve, self.seen = np.zeros((6, count), int)
        self.top, self.top_by, self.parcel, self.passed = np.zeros((4, count), int)
        self.deck = np.zeros((count, len(CARDS)), int)
        # Who won the game that ended since this was last cleared, or -1.
        self.winner = np.full(count, -1)
        self._begin(self.all)

    def giving(self, at: Array) -> Array:
        return self.picks[at] < _PICKS

    def options(self, at: Array) -> Array:
        """The cards that the seat to move may play or set aside."""
        hand = self.hands[at, self.seat[at]]
        return np.where(self.giving(at), hand, hand & self._fits(at))

    def pass_takes(self, at: Array) -> Array:
        seat = self.seat[at]
        last = self._holding(at) & ~self.passed[at] & ~(1 << seat) == 0
        takes: Array = ~self.giving(at) & last & (self._taker(at) == seat)
        return takes

    def knowledge(self, at: Array) -> Knowledge:
        """What the seat to move knows, with an array in each field."""
        me, giving = self.seat[at], self.giving(at).astype(int)
        seats, playing, right = [(me + step) % 3 for step in range(3)], 1 - giving, self._gives_right(at)
        fields: dict[str, Any] = {
            "giving": giving,
            "hand": self.hands[at, me],
            "gave": self.gave[at, me],
            "received": playing * self.gave[at, (me + 2 - right) % 3],
            "seen": self.seen[at],
            "top": playing * self.top[at],
            "fits": playing * self._fits(at),
            "size": np.bitwise_count(self.parcel[at]).astype(int),
            "has_jack": self.parcel[at] & JACK != 0,
            "top_by": playing * ((self.top_by[at] - me) % 3),
            "passed": tuple(self.passed[at] >> seat & 1 for seat in seats),
            "pass_takes": self.pass_takes(at),
            "reserve": self.reserve[at],
            "held": tuple(playing * np.bitwise_count(self.hands[at, seat]) for seat in seats),
            "needs": tuple(self.terms.target[at] - self.scores[at, seat] for seat in seats),
            "number": self.number[at],
            "dealer": (self.dealer[at] - me) % 3,
            "gives_right": right,
        }
        for name in ("played", "withheld", "surprises", "merits"):
            fields[name] = tuple(getattr(self, name)[at, seat] for seat in seats)
        for name in ("next_higher", "bonus", "empty_passes", "alternate", "end_of_deal"):
            fields[name] = getattr(self.terms, name)[at]
        return Knowledge(**fields)

    def move(self, at: Array, card: Array) -> None:
        """The seat to move plays the card or sets it aside, or passes with 0."""
        giving = self.giving(at)
        if giving.any():
            self._pick(at[giving], card[giving])
            at, card = at[~giving], card[~giving]
        seat, plays = self.seat[at], card != 0
        self._pass(at[~plays], seat[~plays])
        self._play(at[plays], seat[plays], card[plays])
        waiting = self._holding(at) & ~self.passed[at]
        self.seat[at] = _NEXT[seat, waiting]
        if not waiting.all():
            self._take(at[waiting == 0])

    def _pick(self, at: Array, card: Array) -> None:
        seat = self.seat[at]
        self.hands[at, seat] ^= card
        self.gave[at, seat] |= card
        self.picks[at] += 1
        self.seat[at] = self.picks[at] // 3
        at = at[self.picks[at] == _PICKS]
        givers = (np.arange(3) + 2 - self._gives_right(at)[:, None]) % 3
        self.hands[at] |= self.gave[at[:, None], givers]
        self._turn_up(at, self.dealer[at])

    def _pass(self, at: Array, seat: Array) -> None:
        self.withheld[at, seat] |= self._fits(at) * ~self.pass_takes(at)
        self.passed[at] |= 1 << seat

    def _play(self, at: Array, seat: Array, card: Array) -> None:
        place = np.bitwise_count(card - 1).astype(int)
        self.surprises[at, seat] += (self.withheld[at, seat] & card != 0) | (self.top_by[at] == seat)
        self.withheld[at, seat] |= self._fits(at) & NINES * ((1 << place % 6) - 1)
        self.hands[at, seat] ^= card
        self.played[at, seat] |= card
        self._lay(at, seat, place)

    def _turn_up(self, at: Array, seat: Array) -> None:
        """If nobody holds a card, the seat itself is to move, and its pass takes the parcel."""
        self._lay(at, seat, self.deck[at, len(CARDS) - self.reserve[at]])
        self.reserve[at] -= 1
        self.seat[at] = _NEXT[seat, self._holding(at)]

    def _lay(self, at: Array, seat: Array, place: Array) -> None:
        self.top[at], self.top_by[at], self.passed[at] = place, seat, 0
        self.parcel[at] |= 1 << place
        self.seen[at] |= 1 << place

    def _take(self, at: Array) -> None:
        taker, size = self._taker(at), np.bitwise_count(self.parcel[at]).astype(int)
        self.scores[at, taker] += size + 2 * (self.parcel[at] & JACK != 0)
        merit = self.merits[at, taker]
        self.merits[at, taker] = np.choose(self.terms.bonus[at], (merit + size, merit + 1, np.maximum(merit, size)))
        self.parcel[at] = self.passed[at] = 0
        won = self._won(at) & (self.terms.end_of_deal[at] == 0)
        goes_on = ~won & (self.reserve[at] > 0) & ((self._holding(at) > 0) | (self.terms.empty_passes[at] == 1))
        self._turn_up(at[goes_on], taker[goes_on])
        if not goes_on.all():
            self._end_deal(at[~won & ~goes_on])
            self._end_game(at[won])

    def _end_deal(self, at: Array) -> None:
        best = self.merits[at] == self.merits[at].max(1, keepdims=True)
        self.scores[at] += best * (BONUS // best.sum(1, keepdims=True))
        won = self._won(at)
        self._deal(at[~won])
        self._end_game(at[won])

    def _end_game(self, at: Array) -> None:
        if len(at):
            self.winner[at] = self.scores[at].argmax(1)
            for old, new in zip(self.terms, self._draw_terms(len(at)), strict=True):
                old[at] = new
            self._begin(at)

    def _begin(self, at: Array) -> None:
        self.scores[at] = self.surprises[at] = self.number[at] = 0
        self.dealer[at] = self.chance.integers(3, size=len(at))
        self._deal(at)

    def _deal(self, at: Array) -> None:
        self.deck[at] = self.chance.random((len(at), len(CARDS))).argsort(1)
        self.hands[at] = (1 << self.deck[at, :18]).reshape(-1, 3, 6).sum(2)
        self.gave[at] = self.played[at] = self.withheld[at] = self.merits[at] = 0
        self.seat[at] = self.picks[at] = self.seen[at] = 0
        self.reserve[at], self.dealer[at] = 6, (self.dealer[at] + 1) % 3
        self.number[at] += 1

    def _won(self, at: Array) -> Array:
        ranked = np.sort(self.scores[at], 1)
        won: Array = (ranked[:, 2] >= self.terms.target[at]) & (ranked[:, 2] > ranked[:, 1])
        return won

    def _taker(self, at: Array) -> Array:
        """Who takes the parcel if the seat to move is the last to do so."""
        return np.where(self.terms.empty_passes[at], self.top_by[at], self.seat[at])

    def _fits(self, at: Array) -> Array:
        return _FITS[self.terms.next_higher[at], self.top[at]]

    def _holding(self, at: Array) -> Array:
        seats: Array = (self.hands.take(at, 0) != 0) @ _SEAT_BITS
        return seats

    def _gives_right(self, at: Array) -> Array:
        right: Array = self.terms.alternate[at] & ~self.number[at] & 1
        return right
