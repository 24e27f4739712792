"""The master learns by PPO, with winning as the only reward. Its last output is the odds that it wins."""

from functools import partial

import numpy as np

from parcellus_engine.learnt.features import CHOICES

from .experience import batches, outcomes, play, position
from .learner import Learner, sigmoid
from .opponents import draw_terms
from .tables import Array, Tables

HIDDEN = (224, 128, 128)
STEPS, BATCH = 40, 6000
_RATE, _CLIP, _LAMBDA = 2.5e-3, 0.2, 0.6
_FIRST_ENTROPY, _LAST_ENTROPY = 0.05, 0.005
# The policy's advantages are scaled to about 1, and the errors of its odds are much smaller.
_ODDS_WEIGHT = 5.0


class Player:
    def __init__(self, count: int, chance: np.random.Generator) -> None:
        self._chance = chance
        self._tables = Tables(count, partial(draw_terms, chance=chance, scripted=True), chance)
        self.network = Learner.new((position(self._tables)[0].shape[1], *HIDDEN, CHOICES + 1), chance)

    def play_a_round(self, progress: float) -> int:
        """`progress` goes from 0 to 1 over the whole training. Returns the number of games that ended."""
        played = play(self._tables, self._choose, STEPS)
        old_log, expected = played.notes
        came = outcomes(played, expected, np.full(expected.shape, _LAMBDA))
        advantage = (came - expected) / np.nanstd(came - expected)
        entropy_weight = _FIRST_ENTROPY + (_LAST_ENTROPY - _FIRST_ENTROPY) * progress
        for batch in batches(~np.isnan(came), BATCH, self._chance):
            outputs, choice = self.network(played.flags[batch]), played.choice[batch]
            logs, rows = _log_chances(outputs, played.allowed[batch]), np.arange(len(choice))
            chances, ratio = np.exp(logs), np.exp(logs[rows, choice] - old_log[batch])
            push = advantage[batch] * ratio * (np.sign(advantage[batch]) * (ratio - 1) < _CLIP)
            entropy = -(chances * logs).sum(1, keepdims=True)
            slope = np.empty_like(outputs)
            slope[:, :-1] = chances * (push[:, None] + entropy_weight * (logs + entropy))
            slope[rows, choice] -= push
            slope[:, -1] = _ODDS_WEIGHT * (sigmoid(outputs[:, -1]) - came[batch])
            self.network.learn(slope / len(choice), _RATE * (1 - progress))
        return int((played.winner >= 0).sum())

    def _choose(self, flags: Array, allowed: Array) -> tuple[Array, ...]:
        outputs = self.network(flags)
        logs = _log_chances(outputs, allowed)
        below = np.exp(logs).cumsum(1)
        choice = (below > self._chance.random((len(below), 1)) * below[:, -1:]).argmax(1)
        return choice, logs[np.arange(len(choice)), choice], sigmoid(outputs[:, -1])


def favourite(network: Learner, flags: Array, allowed: Array) -> Array:
    choice: Array = np.where(allowed, network(flags)[:, :-1], -np.inf).argmax(1)
    return choice


def _log_chances(outputs: Array, allowed: Array) -> Array:
    liking = np.where(allowed, outputs[:, :-1], np.float32(-1e4))
    liking -= liking.max(1, keepdims=True)
    logs: Array = liking - np.log(np.exp(liking).sum(1, keepdims=True))
    return logs
