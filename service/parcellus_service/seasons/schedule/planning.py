"""Plans the rounds of a season: from a design where one fits, and otherwise by local search."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from random import Random

from parcellus_service.seasons.schedule.designs import STARTERS
from parcellus_service.seasons.schedule.fitting import fitted, part_houses
from parcellus_service.seasons.schedule.search import dealt, improved
from parcellus_service.seasons.schedule.seating import Round, Seating, Table
from parcellus_service.seasons.schedule.tally import Cost, Tables, Tally, Work

__all__ = ["Round", "Table", "plan"]

PIECE_STEPS = 3_000
FITTING_STEPS = 30_000
SEARCH_STEPS = 160_000
RECALL_STEPS = 40_000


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
    recalled = yield from _as_first_planned(places, rounds, past)
    grouped = yield from _grouped(tally, rounds, recalled, Random(0))
    ordered = yield from tally.best_first(grouped)
    named = [tuple((numbers[a], numbers[b], numbers[c]) for a, b, c in tables) for tables in ordered]
    return (yield from seating.arranged(named))


def _as_first_planned(places: dict[int | None, int], rounds: int, past: Sequence[Round]) -> Work[list[Tables]]:
    """The rest of the season as it was planned for those who began it, with the house in the seats of any who left.

    Search seldom finds the way back into a design that is half played. This gives nothing if someone is new, the
    number of tables has changed, or the first plan takes long to make again.
    """
    house = places[None]
    began = {number for table in past[0] for number in table if number is not None} if past else set()
    if not began >= places.keys() - {None} or len(began) > house + -house % 3:
        return []
    work = _planned(list(began), len(past) + rounds, ())
    steps = 0
    try:
        while steps < RECALL_STEPS:
            steps += (taken := next(work))
            yield taken
    except StopIteration as finished:
        rest = [
            [sorted(places.get(number, house) for number in table) for table in tables]
            for tables in finished.value[len(past) :]
        ]
        for tables in rest:
            part_houses(tables, house, Random(0))
        yield rounds * house
        return rest
    return []


def _grouped(tally: Tally, rounds: int, recalled: list[Tables], random: Random) -> Work[list[Tables]]:
    """Who shares a table. Each start is improved in turn, until one is as even as any can be."""
    n = tally.n
    least = tally.least_with(rounds)
    yield n * n // 8
    starters = STARTERS.get(n + -n % 3, ())
    steps = SEARCH_STEPS // (bool(recalled) + len(starters) + 1)
    found: list[tuple[Cost, list[Tables]]] = []

    def settles(start: list[Tables], opening: int = 0) -> Work[bool]:
        # At first the opening rounds are left alone, for the sake of a season that is ended early.
        stages = (opening, 0) if 0 < opening < rounds else (0,)
        for kept in stages:
            start = yield from improved(tally, start, kept, least, steps // len(stages), random)
        cost = yield from tally.cost_with(start)
        found.append((cost, start))
        return cost == least

    settled = bool(recalled) and (yield from settles(recalled))
    for starter in starters:
        if not settled:
            design = starter.developed()
            yield len(design) * n // 2
            start = yield from fitted(tally, design, rounds, FITTING_STEPS // len(starters), random)
            settled = yield from settles(start, len(design))
    if not settled:
        yield from settles((yield from dealt(tally, rounds, random)))
    return min(found, key=lambda each: each[0])[1]
