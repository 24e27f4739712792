"""The figures behind "How to play well": how often the master follows each tip, and what it costs never to."""

from collections.abc import Callable
from typing import Any

import click
import numpy as np

from parcellus_engine.learnt import weights
from parcellus_engine.learnt.features import CHOICES, PASS, features
from parcellus_engine.learnt.knowledge import CARDS, NINES, fits_on
from parcellus_engine.rules.cards import RANKS

from .learner import Learner
from .opponents import NETWORK
from .player import favourite
from .progress import wins
from .tables import Array, Tables

_PASSES = np.arange(CHOICES) == PASS
# From what the seats know, and the cards of each choice: the choices that follow the tip, and those that go against it.
Tip = Callable[[Any, Array], tuple[Array, Array]]


def _hold_back(known: Any, cards: Array) -> tuple[Array, Array]:
    return _PASSES & ~known.pass_takes[:, None], ~_PASSES & (known.giving == 0)[:, None]


def _take_what_is_offered(known: Any, cards: Array) -> tuple[Array, Array]:
    return _PASSES & (known.pass_takes & ~_safe(known, cards).any(1))[:, None], ~_PASSES


def _climb_slowly(known: Any, cards: Array) -> tuple[Array, Array]:
    lowest = _lowest(cards)
    return lowest & (known.giving == 0)[:, None], ~_PASSES & ~lowest


def _give_with_thought(known: Any, cards: Array) -> tuple[Array, Array]:
    """Without it, a seat gives its three lowest cards."""
    lowest = _lowest(cards)
    return ~lowest & (known.giving == 1)[:, None], lowest


def _lowest(cards: Array) -> Array:
    ranks = np.where(~_PASSES & (cards != 0), np.bitwise_count((cards & -cards) - 1) % 6, len(RANKS))
    lowest: Array = ~_PASSES & (ranks == ranks.min(1, keepdims=True))
    return lowest


def _safe(known: Any, cards: Array) -> Array:
    """The plays that no card outside my hand, and not yet shown, could top."""
    out = ~(known.hand | known.seen)
    untoppable = sum((1 << place) * (fits_on("any_higher", card) & out == 0) for place, card in enumerate(CARDS))
    safe: Array = ~_PASSES & (cards & (untoppable * (1 - known.giving))[:, None] != 0)
    return safe


TIPS: dict[str, Tip] = {
    "hold_back": _hold_back,
    "take_what_is_offered": _take_what_is_offered,
    "climb_slowly": _climb_slowly,
}


def habits(network: Learner, games: int) -> dict[str, float]:
    """Between masters: how often each tip is followed where there is a choice, and how often a rank is given away."""
    counts = {name: np.zeros(2) for name in (*TIPS, *(f"gives_{rank}" for rank in RANKS))}

    def watch(tables: Tables, cards: Array, counted: Array) -> Array:
        known: Any = tables.knowledge(tables.all)
        choice = favourite(network, np.array(features(known)).T, cards != 0)
        for name, tip in TIPS.items():
            follow, against = _both_ways(tip, known, cards)
            followed = follow[tables.all, choice][counted].sum()
            counts[name] += followed, followed + against[tables.all, choice][counted].sum()
        picks, chosen = counted & (known.giving == 1), cards[tables.all, choice]
        for place, rank in enumerate(RANKS):
            dealt = np.bitwise_count(known.hand & NINES << place)[picks & (known.gave == 0)].sum()
            counts[f"gives_{rank}"] += (chosen & NINES << place != 0)[picks].sum(), dealt
        allowed: Array = cards != 0
        return allowed

    wins(network, games, NETWORK, watch)
    return {name: float(done / possible) for name, (done, possible) in counts.items()}


def wins_when_ignoring(network: Learner, games: int, tip: Tip) -> float:
    """Against two masters, for one that is never allowed to follow the tip where it has a choice."""

    def limit(tables: Tables, cards: Array, _counted: Array) -> Array:
        follow, _ = _both_ways(tip, tables.knowledge(tables.all), cards)
        allowed: Array = (cards != 0) & ~(follow & (tables.seat == 0)[:, None])
        return allowed

    return wins(network, games, NETWORK, limit)


def _both_ways(tip: Tip, known: Any, cards: Array) -> tuple[Array, Array]:
    """Only at the tables where a seat can either follow the tip or go against it."""
    follow, against = (choices & (cards != 0) for choices in tip(known, cards))
    open_question = (follow.any(1) & against.any(1))[:, None]
    return follow & open_question, against & open_question


@click.command()
@click.option("--games", default=10_000, show_default=True, help="For each figure.")
def main(games: int) -> None:
    network = Learner.unpacked(weights.packed(weights.PLAYER))
    for name, share in habits(network, games).items():
        without = f"; wins {wins_when_ignoring(network, games, TIPS[name]):.1%} without it" if name in TIPS else ""
        click.echo(f"{name}: {share:.1%}{without}")
    click.echo(f"wins {wins_when_ignoring(network, games, _give_with_thought):.1%} if it gives its lowest three")


if __name__ == "__main__":
    main()
