"""Games between house bots, played in this process by the real rules."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import mean, stdev

from parcellus_engine.bots.house import EVENTS_REMEMBERED, choose
from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.cards import DECK, Cards
from parcellus_engine.rules.course import Outcome, act, begin
from parcellus_engine.rules.event_view import Facts, event_view
from parcellus_engine.rules.events import GameCreated
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.state import SEATS, Seat
from parcellus_engine.rules.view import View, view

Player = Callable[[View, Sequence[Facts], Random], Action]


def house(level: str) -> Player:
    # With no limit on time, a busy machine gives the same result as an idle one.
    return partial(choose, level, seconds=math.inf)


def shuffler(seed: str) -> Callable[[], Cards]:
    decks = Random(seed)
    return lambda: tuple(decks.sample(DECK, len(DECK)))


def play(rules: Rules, players: Sequence[Player], seed: str) -> Outcome:
    """A whole game. The seed fixes the decks and the dealer, whoever sits where."""
    seats, shuffle = (Seat(house="any", accepted=True),) * 3, shuffler(seed)
    start = begin(GameCreated(rules, None, seats, Random(f"dealer:{seed}").choice(SEATS)), shuffle)
    return play_on(start, players, shuffle, Random(f"dice:{seed}"))


def play_on(start: Outcome, players: Sequence[Player], shuffle: Callable[[], Cards], chance: Random) -> Outcome:
    game, new = start
    log, told = list(new), [deque[Facts](maxlen=EVENTS_REMEMBERED) for _ in SEATS]
    while not game.over:
        for seat in SEATS:
            told[seat].extend(event_view(event, seat) for event in new)
        seat = next(seat for seat in SEATS if game.turns[seat])
        game, new = act(game, seat, players[seat](view(game, seat), list(told[seat]), chance), shuffle)
        log += new
    return Outcome(game, tuple(log))


def from_every_seat(rules: Rules, player: Player, opponent: Player, seed: str) -> float:
    """The share of wins in three games with the same decks."""
    seatings = [[player if seat == place else opponent for seat in SEATS] for place in SEATS]
    return mean(play(rules, seating, seed).game.winner == place for place, seating in enumerate(seatings))


def with_margin(values: Sequence[float]) -> str:
    """The mean of independent values, in percent, and its 95% interval."""
    return f"{mean(values):.1%} ± {1.96 * stdev(values) / len(values) ** 0.5:.1%}"
