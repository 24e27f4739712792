"""Counts who has met whom, and says how uneven that is.

Inside this package the players are 0 to n - 1 and the house is n. Work is written as generators that yield the
number of steps they have just taken, so that `planning.py` can cut it into pieces. Whatever tries rounds out on a
tally leaves it as it was.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from itertools import combinations
from math import comb
from typing import TypeVar

T = TypeVar("T")
Work = Generator[int, None, T]  # a step is about half a microsecond's work
Tables = list[list[int]]  # one round; each table is three numbers, and those with the house have it last
Cost = tuple[int, int, int]  # the unevenness of house tables, of pairs and of threes, the weightiest first


class Tally:
    """A count of k costs k(k - 1) / 2, which for a fixed total is least where the sum of squares is least."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.met = [[0] * (n + 1) for _ in range(n)]  # the house's column stays 0
        self.housed = [0] * n
        self.threes: dict[int, int] = {}  # by a bit for each of the three
        self.house_cost = self.pair_cost = self.three_cost = 0

    @property
    def cost(self) -> Cost:
        return self.house_cost, self.pair_cost, self.three_cost

    def count(self, table: Sequence[int], by: int = 1) -> None:
        """Counts a table, or with `by=-1` takes it back. A past table lacks those who have left."""
        back = by < 0
        people = table
        if self.n in table:
            people = [player for player in table if player != self.n]
            for player in people:
                self.house_cost += by * (self.housed[player] - back)
                self.housed[player] += by
        elif len(table) == 3:
            key = 1 << table[0] | 1 << table[1] | 1 << table[2]
            times = self.threes.get(key, 0)
            self.three_cost += by * (times - back)
            self.threes[key] = times + by
        for a, b in combinations(people, 2):
            times = self.met[a][b]
            self.pair_cost += by * (times - back)
            self.met[a][b] = self.met[b][a] = times + by

    def count_rounds(self, rounds: Iterable[Tables], by: int = 1) -> Work[None]:
        for tables in rounds:
            for table in tables:
                self.count(table, by)
            yield 2 * len(tables)

    def cost_with(self, rounds: Sequence[Tables]) -> Work[Cost]:
        yield from self.count_rounds(rounds)
        cost = self.cost
        yield from self.count_rounds(rounds, -1)
        return cost

    def least_with(self, rounds: int) -> Cost:
        """No further `rounds` rounds can cost less than this. It may be out of reach."""
        houses = -self.n % 3
        full = (self.n - 2 * houses) // 3
        pairs = Counter(times for player, row in enumerate(self.met) for times in row[:player])
        threes = Counter(times for times in self.threes.values() if times)
        threes[0] = comb(self.n, 3) - threes.total()
        return (
            self.house_cost + _levelled(Counter(self.housed), 2 * houses * rounds),
            self.pair_cost + _levelled(pairs, (3 * full + houses) * rounds),
            self.three_cost + _levelled(threes, full * rounds),
        )

    def best_first(self, rounds: Sequence[Tables]) -> Work[list[Tables]]:
        """Orders rounds so that a season which is ended early is still fairly even."""
        left, ordered = list(rounds), []
        while left:
            costs = []
            for tables in left:
                costs.append((yield from self.cost_with([tables])))
            ordered.append(left.pop(costs.index(min(costs))))
            yield from self.count_rounds(ordered[-1:])
        yield from self.count_rounds(ordered, -1)
        return ordered


def _levelled(how_many: Counter[int], more: int) -> int:
    """What it costs to add `more` to some counts, always to the lowest."""
    cost = level = lowest = 0
    while more:
        lowest += how_many[level]
        raised = min(lowest, more)
        cost += raised * level
        more -= raised
        level += 1
    return cost
