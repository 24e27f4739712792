"""Whether the review's chances come true, whether its mistakes are real, and what it costs."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean

import click

from benchmarks.house_games import house, play, play_on, shuffler, with_margin
from benchmarks.strength import MIXED, rules_for
from parcellus_engine.bots import BOTS
from parcellus_engine.review import Verdict, judge, moments
from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.course import Outcome, act
from parcellus_engine.rules.events import Event
from parcellus_engine.rules.evolve import fold
from parcellus_engine.rules.options import PRESETS
from parcellus_engine.rules.state import SEATS

MASTERS = [house("master")] * 3


def forecasts(preset: str, seed: str) -> list[tuple[float, bool]]:
    """At each decision of one seat in a game between masters: its chance, and whether it won."""
    game, log = play(rules_for(preset, seed), MASTERS, seed)
    return [(judge(moment).chance, game.winner == 0) for moment in moments(log, 0)]


def calibration(pool: ProcessPoolExecutor, preset: str, seeds: list[str]) -> None:
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    for game in pool.map(partial(forecasts, preset), seeds, chunksize=20):
        for chance, won in game:
            tenths[min(int(chance * 10), 9)].append((chance, won))
    print(f"{preset}, {len(seeds)} games between masters: said, won, decisions")
    for tenth in filter(None, tenths):
        said, share = map(mean, zip(*tenth, strict=True))
        print(f"  {said:6.1%} {share:6.1%} {len(tenth):7}", flush=True)


def reviews(seed: str) -> list[tuple[str, list[Verdict], float]]:
    """Three of the four house bots, seated by lot. Each one's verdicts, and the CPU seconds that they took."""
    levels = Random(f"seats:{seed}").sample(BOTS, 3)
    log, results = play(PRESETS["standard"], [*map(house, levels)], seed).events, []
    for seat in SEATS:
        start = time.process_time()
        verdicts = [judge(moment) for moment in moments(log, seat)]
        results.append((levels[seat], verdicts, time.process_time() - start))
    return results


def losses(pool: ProcessPoolExecutor, seeds: list[str]) -> None:
    results = [result for game in pool.map(reviews, seeds) for result in game]
    for level in BOTS:
        games = [verdicts for bot, verdicts, _ in results if bot == level]
        lost = with_margin([sum(it.loss for it in verdicts) for verdicts in games])
        mistakes = mean(sum(it.mistake for it in verdicts) for verdicts in games)
        print(f"{level} loses {lost} a game, with {mistakes:.1f} mistakes, in {len(games)} games")
    seconds = [taken for _, _, taken in results]
    print(f"A review takes {mean(seconds):.2f} s of CPU, and {max(seconds):.2f} s at most", flush=True)


def wins_after(log: tuple[Event, ...], action: Action, seed: str) -> bool:
    game, shuffle = fold(log), shuffler(seed)
    after = Outcome(game, log).then(act(game, 0, action, shuffle))
    return play_on(after, MASTERS, shuffle, Random(seed)).game.winner == 0


def mistakes_replayed(seed: str) -> list[tuple[float, int]]:
    """For each mistake of `medium` among masters: its loss, and what the better move gains when both are played out."""
    log, results = play(PRESETS["standard"], [house("medium"), *MASTERS[1:]], seed).events, []
    for moment in moments(log, 0):
        if (verdict := judge(moment)).mistake:
            wins = partial(wins_after, log[: moment.seq - 1], seed=f"{seed}:{moment.seq}")
            results.append((verdict.loss, wins(verdict.options[0].action) - wins(moment.chosen)))
    return results


def reality(pool: ProcessPoolExecutor, seeds: list[str]) -> None:
    results = [result for game in pool.map(mistakes_replayed, seeds) for result in game]
    for least, most in ((0, 0.05), (0.05, 0.1), (0.1, 1)):
        if len(some := [result for result in results if least < result[0] <= most]) > 1:
            said, gained = zip(*some, strict=True)
            print(f"{len(some)} mistakes said to cost {mean(said):.1%} cost {with_margin(gained)} when played out")


@click.command()
@click.option("--games", default=3000, help="Between masters, for each preset. The other parts play fewer.")
@click.option("--seed", default="held-out", help="Tune with other seeds than this.")
@click.option("--preset", "presets", multiple=True, type=click.Choice([*PRESETS, MIXED]), default=list(PRESETS))
@click.option("--processes", type=int)
def main(games: int, seed: str, presets: list[str], processes: int | None) -> None:
    seeds = [f"{seed}:{number}" for number in range(games)]
    with ProcessPoolExecutor(processes) as pool:
        for preset in presets:
            calibration(pool, preset, seeds)
        losses(pool, seeds[: games // 10])
        reality(pool, seeds[: games // 4])


if __name__ == "__main__":
    main()
