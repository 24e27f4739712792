"""Trains the master and then the review's judges, and writes their weights."""

import time
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np

from parcellus_engine.learnt import weights

from .judges import Judge
from .player import Player
from .progress import wins_against_medium

# Coarser weights, whose errors the three judges average out, keep the four files under 500 KB.
_JUDGE_STEPS = 63
_REPORTS = 20
# So that a short run is not mostly trials.
_GAMES_BETWEEN_REPORTS = 1000


@click.command()
@click.option("--games", default=1_900_000, type=click.IntRange(1), show_default=True, help="For the master.")
@click.option("--judge-games", default=200_000, type=click.IntRange(1), show_default=True, help="For each judge.")
@click.option("--tables", default=4096, type=click.IntRange(16), show_default=True, help="Games played at once.")
@click.option("--seed", default=1, type=click.IntRange(0), show_default=True)
@click.option(
    "--to",
    "folder",
    default=Path(weights.__file__).parent,
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="The folder for the weights. By default they replace the engine's.",
)
def main(games: int, judge_games: int, tables: int, seed: int, folder: Path) -> None:
    """Nothing is written until all is learnt, since the judges only fit the master that they watched."""
    folder.mkdir(parents=True, exist_ok=True)
    player = Player(tables, np.random.default_rng([seed, 0]))

    def strength() -> str:
        return f", wins {wins_against_medium(player.network, tables // 2):.0%} against two house:medium"

    _train("master", player.play_a_round, games, strength)
    learnt = {weights.PLAYER: player.network.packed()}
    for number, name in enumerate(weights.JUDGES, 1):
        judge = Judge(learnt[weights.PLAYER], tables, np.random.default_rng([seed, number]))
        _train(f"judge {number} of {len(weights.JUDGES)}", judge.play_a_round, judge_games)
        learnt[name] = judge.network.packed(_JUDGE_STEPS)
    for name, packed in learnt.items():
        (folder / name).write_bytes(packed)
    click.echo(f"Wrote {sum(map(len, learnt.values())) // 1000} KB to {folder}")


def _train(who: str, play_a_round: Callable[[float], int], games: int, remark: Callable[[], str] = str) -> None:
    click.echo(f"{who}: playing {games:,} games")
    start, done, reported = time.monotonic(), 0, 0
    while done < games:
        done += play_a_round(done / games)
        # The first report comes early, so that one soon knows how long it will take.
        if done >= max(reported + games / (_REPORTS if reported else 100), reported + _GAMES_BETWEEN_REPORTS):
            reported, left = done, (time.monotonic() - start) * max(games / done - 1, 0)
            click.echo(f"{who}: {done:,} games, {left / 60:.0f} min to go{remark()}")


if __name__ == "__main__":
    main()
