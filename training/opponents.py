"""Which games are played in training, and the moves in them that need no network.

A seat's `whim` is `NETWORK`, or else the chance that it moves at random instead of as `house:medium` does.
"""

import numpy as np

from parcellus_engine.learnt.knowledge import CARDS
from parcellus_engine.learnt.weights import LONGEST_TARGET
from parcellus_engine.rules.cards import DECK, RANK

from .tables import Array, Tables, Terms

NETWORK = -1.0
_STANDARD, _SHIELDS, _OTHER_TARGET, _ANY_RULES = range(4)
_SHARES = (0.58, 0.24, 0.05, 0.13)
_SHIELDS_OPTIONS = (1, 1, 1, 0, 1)
_VALUES_OF_OPTIONS = (2, 3, 2, 2, 2)
_BITS = 1 << np.arange(len(CARDS))
# `medium` prefers the lowest rank, and then the card that comes first in its hand.
_LOWEST_FIRST = np.array([RANK[card] * len(DECK) + DECK.index(card) for card in CARDS])


def draw_terms(count: int, chance: np.random.Generator, scripted: bool) -> Terms:
    """Mostly the presets. A network that met only itself would never learn to punish plain play, hence `scripted`."""
    kind = chance.choice(len(_SHARES), count, p=_SHARES)
    next_higher, bonus, empty_passes, alternate, end_of_deal = (
        np.where(kind == _ANY_RULES, chance.integers(values, size=count), (kind == _SHIELDS) * shields)
        for values, shields in zip(_VALUES_OF_OPTIONS, _SHIELDS_OPTIONS, strict=True)
    )
    # A short game gives fewer positions to learn from, so more of them are played.
    any_target = 1 + (LONGEST_TARGET * chance.random(count) ** 1.5).astype(int)
    target = np.where(kind >= _OTHER_TARGET, any_target, 30)
    whim = _company(count, chance) if scripted else np.full((count, 3), NETWORK)
    return Terms(next_higher, bonus, empty_passes, alternate, end_of_deal, target, whim)


def _company(count: int, chance: np.random.Generator) -> Array:
    """Seat 0 is always the network's. The others are its own, two `medium`, or anything."""
    table = chance.choice(3, (count, 1), p=(0.62, 0.2, 0.18))
    anything = chance.choice((NETWORK, 0, 0.15, 0.4, 1), (count, 3), p=(0.4, 0.2, 0.2, 0.12, 0.08))
    whim: Array = np.where(table == 2, anything, np.where(table == 1, 0.0, NETWORK))
    whim[:, 0] = NETWORK
    return whim


def play_until_choices(tables: Tables) -> None:
    """Afterwards a network has a real choice at every table."""
    at = tables.all
    while len(at):
        options, whim = tables.options(at), tables.terms.whim[at, tables.seat[at]]
        automatic = (options == 0) | (whim != NETWORK)
        at, card, whim = at[automatic], options[automatic], whim[automatic]
        if (chooses := card != 0).any():
            card[chooses] = _scripted(tables, at[chooses], card[chooses], whim[chooses])
        tables.move(at, card)


def _scripted(tables: Tables, at: Array, options: Array, whim: Array) -> Array:
    at_random, allowed = tables.chance.random(len(at)) < whim, options[:, None] & _BITS != 0
    order = np.where(at_random[:, None], tables.chance.random(allowed.shape), _LOWEST_FIRST)
    card = _BITS[np.where(allowed, order, np.inf).argmin(1)]
    passes_at_random = ~tables.giving(at) & (tables.chance.random(len(at)) * (allowed.sum(1) + 1) < 1)
    return np.where(np.where(at_random, passes_at_random, tables.pass_takes(at)), 0, card)
