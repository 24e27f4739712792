"""How strong a network is so far."""

import numpy as np

from .experience import make, position
from .learner import Learner
from .opponents import NETWORK, play_until_choices
from .player import favourite
from .tables import Tables, Terms


def wins_against_medium(network: Learner, games: int) -> float:
    """The share of standard games that it wins against two `house:medium`."""

    def standard(count: int) -> Terms:
        next_higher, bonus, empty_passes, alternate, end_of_deal = np.zeros((5, count), int)
        whim = np.tile((NETWORK, 0, 0), (count, 1))
        return Terms(next_higher, bonus, empty_passes, alternate, end_of_deal, np.full(count, 30), whim)

    tables, winners = Tables(games, standard, np.random.default_rng(0)), np.full(games, -1)
    play_until_choices(tables)
    # Only each table's first game counts, or short games would count for more.
    while (winners < 0).any():
        flags, cards = position(tables)
        make(tables, cards, favourite(network, flags, cards != 0))
        winners = np.where(winners < 0, tables.winner, winners)
    return float((winners == 0).mean())
