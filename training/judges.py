"""The review's judges learn how often each choice wins, if masters play from then on.

At each table two masters sit with a pupil, in seat 0, who often chooses at random so that bad choices are seen too.
"""

from functools import partial

import numpy as np

from .experience import batches, outcomes, play
from .learner import Learner, sigmoid
from .opponents import draw_terms
from .player import BATCH, STEPS, favourite
from .tables import Array, Tables

_RATE, _LAMBDA = 1e-3, 0.6
_LEAST_WHIM, _MOST_WHIM = 0.1, 0.7


class Judge:
    def __init__(self, player: bytes, count: int, chance: np.random.Generator) -> None:
        self._chance, self._master = chance, Learner.unpacked(player)
        self._tables = Tables(count, partial(draw_terms, chance=chance, scripted=False), chance)
        self._whim = np.linspace(_LEAST_WHIM, _MOST_WHIM, count)
        # It starts from all that the master has learnt to see, and from its odds, but from none of its likings.
        self.network = Learner.unpacked(player)
        self.network.weights[-1][:, :-1] = self.network.biases[-1][:-1] = 0

    def play_a_round(self, progress: float) -> int:
        """`progress` goes from 0 to 1 over the whole training. Returns the number of games that ended."""
        played = play(self._tables, self._choose, STEPS)
        masters_choice, expected = played.notes
        # What came of a random choice says nothing of what the master's would have brought.
        came = outcomes(played, expected, _LAMBDA * (played.choice == masters_choice))
        for batch in batches((played.seat == 0) & ~np.isnan(came), BATCH // 2, self._chance):
            outputs, choice = self.network(played.flags[batch]), played.choice[batch]
            slope = np.zeros_like(outputs)
            slope[:, -1] = slope[np.arange(len(choice)), choice] = win_chance(outputs, choice) - came[batch]
            self.network.learn(slope / len(choice), _RATE * (1 - progress))
        return int((played.winner >= 0).sum())

    def _choose(self, flags: Array, allowed: Array) -> tuple[Array, ...]:
        masters_choice, pupil = favourite(self._master, flags, allowed), self._tables.seat == 0
        expected = np.zeros(len(flags))
        expected[pupil] = win_chance(self.network(flags[pupil]), masters_choice[pupil])
        at_random = pupil & (self._chance.random(len(flags)) < self._whim)
        any_choice = (allowed * (1 + self._chance.random(allowed.shape))).argmax(1)
        return np.where(at_random, any_choice, masters_choice), masters_choice, expected


def win_chance(outputs: Array, choice: Array) -> Array:
    return sigmoid(outputs[:, -1] + outputs[np.arange(len(choice)), choice])
