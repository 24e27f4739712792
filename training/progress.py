"""Trying a network out at standard games."""

from collections.abc import Callable

import numpy as np

from .experience import make, position
from .learner import Learner
from .opponents import NETWORK, play_until_choices
from .player import favourite
from .tables import Array, Tables, Terms

# Given the tables, the cards of each choice and which tables still count, it says which choices may be made.
Limit = Callable[[Tables, Array, Array], Array]


def wins(network: Learner, games: int, others: float, limit: Limit = lambda _, cards, __: cards != 0) -> float:
    """The share of games that seat 0 wins. `others` is the whim of the other two."""

    def standard(count: int) -> Terms:
        next_higher, bonus, empty_passes, alternate, end_of_deal = np.zeros((5, count), int)
        whim = np.tile((NETWORK, others, others), (count, 1))
        return Terms(next_higher, bonus, empty_passes, alternate, end_of_deal, np.full(count, 30), whim)

    tables, winners = Tables(games, standard, np.random.default_rng(0)), np.full(games, -1)
    play_until_choices(tables)
    # Only each table's first game counts, or short games would count for more.
    while (unfinished := winners < 0).any():
        flags, cards = position(tables)
        make(tables, cards, favourite(network, flags, limit(tables, cards, unfinished)))
        winners = np.where(unfinished, tables.winner, winners)
    return float((winners == 0).mean())


def wins_against_medium(network: Learner, games: int) -> float:
    return wins(network, games, others=0.0)
