"""The house bots' ratings, fitted to seeded games among them: `python -m benchmarks.house_ratings`."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, permutations
from random import Random
from statistics import stdev

from parcellus_engine.rules.options import Rules
from parcellus_service.ratings.scale import POINTS, START

from .house_games import house, play

LEVELS = ("easy", "medium", "hard", "master")
QUICK_SETS, SLOW_SETS = 50, 18
Result = tuple[tuple[str, ...], tuple[int, ...]]


def results(quick_sets: int, slow_sets: int) -> Iterator[Result]:
    """Each set of decks is played from every seat. `hard` is slow, so it has fewer sets and never two seats."""
    for table in combinations_with_replacement(LEVELS, 3):
        if len(set(table)) > 1 and table.count("hard") < 2:
            for number in range(slow_sets if "hard" in table else quick_sets):
                for turn in range(3):
                    seated = table[turn:] + table[:turn]
                    game = play(Rules(), [house(it) for it in seated], f"ratings:{table}:{number}").game
                    yield seated, tuple(game.scores)


def fitted(games: Sequence[Result]) -> dict[str, float]:
    """The likeliest Plackett-Luce ratings, by Hunter's MM iteration, with `medium` where a newcomer starts."""
    picks: Counter[tuple[str, ...]] = Counter()
    for seated, scores in games:
        orders = [it for it in permutations(range(3)) if scores[it[0]] >= scores[it[1]] >= scores[it[2]]]
        for order in orders:
            # The winner is picked from three, and the second from two. Level seats share.
            for rest in (order, order[1:]):
                picks[tuple(seated[seat] for seat in rest)] += 2 // len(orders)
    worth = dict.fromkeys(LEVELS, 1.0)
    for _ in range(300):
        worth = {
            level: sum(count for field, count in picks.items() if field[0] == level)
            / sum(count * field.count(level) / sum(worth[it] for it in field) for field, count in picks.items())
            for level in LEVELS
        }
    return {level: START.mu + POINTS * math.log(worth[level] / worth["medium"]) for level in LEVELS}


def report(games: Sequence[Result]) -> None:
    """The deviation is over resamplings of the sets of decks."""
    sets, chance = [games[at : at + 3] for at in range(0, len(games), 3)], Random(0)
    again = [fitted([game for it in chance.choices(sets, k=len(sets)) for game in it]) for _ in range(40)]
    print(f"{len(games)} games")
    for level, rating in fitted(games).items():
        print(f"  house:{level}: {rating:.0f}, deviation {stdev(it[level] for it in again):.0f}")


if __name__ == "__main__":
    report(list(results(QUICK_SETS, SLOW_SETS)))
