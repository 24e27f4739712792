"""How soon ratings find the order of players whose strengths are known, and what beating `house:easy` gains."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log
from random import Random
from statistics import mean

from parcellus_service.ratings.scale import POINTS, START, Skill
from parcellus_service.ratings.tally import Tally

CHECKED = (5, 10, 20, 40, 80, 160)
RUNS = 100


def rounds(strengths: Sequence[float], chance: Random) -> Iterator[list[Skill]]:
    """The ratings after each round, in which everyone plays once at a table drawn by lot."""
    tally, players = Tally(), range(len(strengths))
    while True:
        drawn = chance.sample(players, len(players))
        for table in (drawn[at : at + 3] for at in range(0, len(drawn), 3)):
            # Luck with a Gumbel distribution gives just the chances that the ratings stand for.
            showings = [strengths[it] - POINTS * log(chance.expovariate(1)) for it in table]
            tally.count([str(it) for it in table], [1 + sum(other > it for other in showings) for it in showings])
        yield [Skill(*tally.totals[str(it)][:2]) for it in players]


def in_order(skills: Sequence[Skill]) -> float:
    """The share of pairs that are the right way round, for players who are given from the weakest."""
    return mean(weaker.mu < stronger.mu for weaker, stronger in combinations(skills, 2))


def after_beating(opponent: str, games: int) -> int:
    tally = Tally()
    for _ in range(games):
        tally.count(["me", opponent, opponent], [1, 2, 3])
    return round(tally.totals["me"].mu)


def main() -> None:
    for players, gap in ((3, 200), (3, 100), (9, 100)):
        runs = []
        for seed in range(RUNS):
            played = rounds([START.mu + gap * it for it in range(players)], Random(seed))
            runs.append([next(played) for _ in range(max(CHECKED))])
        settled = mean(next(n for n, skills in enumerate(run, 1) if not skills[0].provisional) for run in runs)
        print(f"{players} players, {gap} apart; the weakest is provisional for {settled:.0f} games")
        for games in CHECKED:
            shares = [in_order(run[games - 1]) for run in runs]
            print(
                f"  {games} games each: {mean(shares):.0%} of pairs right, all in {shares.count(1) / RUNS:.0%} of runs"
            )
    for games in (1, 10, 1000):
        print(f"{games} wins in a row against two house:easy: {after_beating('house:easy', games)}")


if __name__ == "__main__":
    main()
