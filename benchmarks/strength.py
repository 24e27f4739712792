"""How often a house bot wins against two of another, over duplicate games, and how long it thinks."""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from statistics import quantiles
from typing import get_args

import click

from benchmarks.house_games import from_every_seat, house, with_margin
from parcellus_engine.bots import BOTS
from parcellus_engine.learnt.weights import LONGEST_TARGET
from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.options import PRESETS, Bonus, Climb, EmptyHand, Finish, Giving, Rules
from parcellus_engine.rules.view import View, legal_actions

MIXED = "mixed"


def rules_for(name: str, seed: str) -> Rules:
    if name != MIXED:
        return PRESETS[name]
    chance = Random(f"rules:{seed}")
    options = [chance.choice(get_args(option)) for option in (Climb, Bonus, EmptyHand, Giving, Finish)]
    return replace(Rules(*options), target=chance.randint(1, LONGEST_TARGET))


def play_set(name: str, level: str, opponent: str, seed: str) -> tuple[float, list[float]]:
    thinking: list[float] = []

    def timed(seen: View, events: Sequence[Facts], chance: Random) -> Action:
        start = time.process_time()
        action = house(level)(seen, events, chance)
        if len(legal_actions(seen)) > 1:
            thinking.append(time.process_time() - start)
        return action

    return from_every_seat(rules_for(name, seed), timed, house(opponent), seed), thinking


@click.command()
@click.option("--games", default=900, help="For each pairing, in sets of three with the same decks.")
@click.option("--seed", default="held-out", help="Tune with other seeds than this.")
@click.option("--bot", "levels", multiple=True, type=click.Choice(BOTS), default=["master", "hard"])
@click.option("--against", "opponents", multiple=True, type=click.Choice(BOTS), default=["hard", "medium", "easy"])
@click.option(
    "--preset",
    "presets",
    multiple=True,
    type=click.Choice([*PRESETS, MIXED]),
    default=list(PRESETS),
    help=f"With {MIXED}, each set has options and a target of its own.",
)
@click.option("--processes", type=int)
def main(
    games: int, seed: str, levels: list[str], opponents: list[str], presets: list[str], processes: int | None
) -> None:
    seeds = [f"{seed}:{number}" for number in range(games // 3)]
    with ProcessPoolExecutor(processes) as pool:
        for level, preset, opponent in product(levels, presets, opponents):
            if level != opponent:
                # Games with the same decks are not independent, so the interval is over the sets.
                shares, times = zip(*pool.map(partial(play_set, preset, level, opponent), seeds), strict=True)
                taken = [seconds * 1000 for some in times for seconds in some]
                cuts = quantiles(taken, n=100)
                print(
                    f"{level}, {preset}, against two {opponent}: wins {with_margin(shares)} of {3 * len(seeds)}; "
                    f"a choice takes {cuts[49]:.1f} ms, {cuts[98]:.1f} at p99 and {max(taken):.1f} at most",
                    flush=True,
                )


if __name__ == "__main__":
    main()
