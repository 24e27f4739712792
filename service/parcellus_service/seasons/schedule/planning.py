"""Plans the rounds of a season: from a design where one fits, and otherwise by local search."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from random import Random

from parcellus_service.seasons.schedule.designs import STARTERS
from parcellus_service.seasons.schedule.fitting import fitted
from parcellus_service.seasons.schedule.search import dealt, improved
from parcellus_service.seasons.schedule.seating import Round, Seating, Table
from parcellus_service.seasons.schedule.tally import Tables, Tally, Work

__all__ = ["Round", "Table", "plan"]

PIECE_STEPS = 4_000
FITTING_STEPS = 30_000
SEARCH_STEPS = 180_000


def plan(
    players: Sequence[int],
    rounds: int,
    past: Sequence[Round] = (),
    *,
    piece: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> list[Round]:
    """The next `rounds` rounds for `players`, after the rounds in `past`, which may have others in them.

    The same arguments give the same rounds. The work is done in short `with piece():` blocks.
    """
    if len(players) < 2:
        raise ValueError("A schedule needs at least two players.")
    if len(set(players)) < len(players):
        raise ValueError("Each player needs a number of their own.")
    if rounds < 0:
        raise ValueError("The number of rounds cannot be negative.")
    work = _planned(players, rounds, past)
    while True:
        with piece():
            steps = 0
            try:
                while steps < PIECE_STEPS:
                    steps += next(work)
            except StopIteration as finished:
                planned: list[Round] = finished.value
                return planned


def _planned(players: Sequence[int], rounds: int, past: Sequence[Round]) -> Work[list[Round]]:
    numbers: list[int | None] = [*sorted(players), None]
    places = {number: place for place, number in enumerate(numbers)}
    tally, seating = Tally(len(players)), Seating()
    for played in past:
        for table in played:
            tally.count([places[number] for number in table if number in places])
            seating.count(table)
            yield 5
    grouped = yield from _grouped(tally, rounds, Random(0))
    ordered = yield from tally.best_first(grouped)
    named = [tuple((numbers[a], numbers[b], numbers[c]) for a, b, c in tables) for tables in ordered]
    return (yield from seating.arranged(named))


def _grouped(tally: Tally, rounds: int, random: Random) -> Work[list[Tables]]:
    """Who shares a table. Each start is improved in turn, until one is as even as any can be."""
    n = tally.n
    least = tally.least_with(rounds)
    yield n * n // 16
    starters = STARTERS.get(n + -n % 3, ())
    found = []
    for starter in (*starters, None):
        if starter:
            design = starter.developed()
            yield len(design) * n // 2
            start = yield from fitted(tally, design, rounds, FITTING_STEPS // len(starters), random)
        else:
            start = yield from dealt(tally, rounds, random)
        better = yield from improved(tally, start, least, SEARCH_STEPS // (len(starters) + 1), random)
        cost = yield from tally.cost_with(better)
        if cost == least:
            return better
        found.append((cost, better))
    return min(found)[1]
