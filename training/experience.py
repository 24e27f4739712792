"""Letting networks play at the tables, and working out afterwards what came of each choice."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from parcellus_engine.learnt.features import PASS, choices, features

from .opponents import play_until_choices
from .tables import Array, Tables

# From the features and the allowed choices at each table: the choice made, and whatever else is to be remembered.
Chooser = Callable[[Array, Array], tuple[Array, ...]]


class Experience(NamedTuple):
    """Each array goes by step and then by table. `winner` is -1 unless a game ended before the next step."""

    flags: Array
    allowed: Array
    seat: Array
    winner: Array
    choice: Array
    notes: list[Array]


def position(tables: Tables) -> tuple[Array, Array]:
    """The features and the choices at each table."""
    known = tables.knowledge(tables.all)
    return np.array(features(known), np.uint8).T.copy(), np.array(choices(known)).T


def make(tables: Tables, cards: Array, choice: Array) -> None:
    alike = cards[tables.all, choice]
    tables.move(tables.all, np.where(choice == PASS, 0, alike & -alike))
    play_until_choices(tables)


def play(tables: Tables, chooser: Chooser, steps: int) -> Experience:
    rows = []
    for _ in range(steps):
        flags, cards = position(tables)
        seat, allowed = tables.seat.copy(), cards != 0
        chosen = chooser(flags, allowed)
        tables.winner[:] = -1
        make(tables, cards, chosen[0])
        rows.append((flags, allowed, seat, tables.winner.copy(), *chosen))
    flags, allowed, seat, winner, choice, *notes = (np.array(column) for column in zip(*rows, strict=True))
    return Experience(flags, allowed, seat, winner, choice, notes)


def outcomes(played: Experience, expected: Array, trust: Array) -> Array:
    """The chance of winning that each choice led to: the result, or what the seat `expected` at its next choice.

    With the weight `trust`, that is corrected by what came of the next choice in turn. It is NaN where the seat had no
    next choice yet. Only a seat's own views are chained, since the others do not know what it has kept.
    """
    steps, count = played.seat.shape
    later, tables = np.full((count, 3), np.nan), np.arange(count)
    came = np.empty((steps, count))
    for step in reversed(range(steps)):
        ended, seat = played.winner[step] >= 0, played.seat[step]
        later[ended] = played.winner[step, ended, None] == np.arange(3)
        came[step] = later[tables, seat]
        later[tables, seat] = expected[step] + trust[step] * np.nan_to_num(came[step] - expected[step])
    return came


def batches(useful: Array, size: int, chance: np.random.Generator) -> list[tuple[Array, ...]]:
    """The steps and tables of the useful choices, shuffled."""
    places = chance.permutation(np.flatnonzero(useful))
    return [np.unravel_index(some, useful.shape) for some in np.array_split(places, max(len(places) // size, 1))]
