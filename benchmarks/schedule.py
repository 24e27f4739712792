"""How even the schedules of seasons are, and what they cost, for every size from 3 to 60 players and 1 to 12 rounds.

It counts from the rounds alone, with none of the planner's own arithmetic.
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product
from math import comb
from statistics import mean, median

from parcellus_service.seasons.schedule.planning import Round, plan

SIZES = list(product(range(3, 61), range(1, 13)))


def is_valid(players: Sequence[int], tables: Round) -> bool:
    seats = [player for table in tables for player in table]
    return Counter(seats) == Counter([*players, *[None] * (-len(players) % 3)]) and all(
        len(set(table)) == 3 and table[0] is not None for table in tables
    )


def meetings(players: Sequence[int], rounds: Sequence[Round], size: int = 2) -> Counter[tuple[int, ...]]:
    """How often each pair, or each three, has shared a table."""
    present = (sorted(p for p in table if p is not None and p in players) for tables in rounds for table in tables)
    return Counter(group for people in present for group in combinations(people, size))


def repeats(counts: Iterable[int]) -> int:
    return sum(comb(count, 2) for count in counts)


def excess(players: Sequence[int], rounds: Sequence[Round], size: int = 2) -> int:
    """The repeats beyond those there would be if the same number of meetings were spread quite evenly."""
    met = meetings(players, rounds, size)
    groups = comb(len(players), size)
    each, over = divmod(met.total(), groups)
    return repeats(met.values()) - over * comb(each + 1, 2) - (groups - over) * comb(each, 2)


def house_spread(players: Sequence[int], rounds: Sequence[Round]) -> int:
    housed = Counter(player for tables in rounds for table in tables if None in table for player in table)
    return max(housed[player] for player in players) - min(housed[player] for player in players)


def seat_spreads(players: Sequence[int], rounds: Sequence[Round]) -> list[int]:
    """For each player, how many more times they have their commonest seat than their rarest."""
    sat = Counter((player, seat) for tables in rounds for table in tables for seat, player in enumerate(table))
    return [max(counts) - min(counts) for counts in ([sat[player, seat] for seat in range(3)] for player in players)]


def timed(players: Sequence[int], rounds: int, past: Sequence[Round], times: list[list[float]]) -> list[Round]:
    """Plans and checks a schedule, and adds the CPU time of each of its pieces to `times`."""
    times.append([])

    @contextmanager
    def piece() -> Iterator[None]:
        began = time.thread_time()
        yield
        times[-1].append(time.thread_time() - began)

    planned = plan(players, rounds, past, piece=piece)
    if len(planned) != rounds or not all(is_valid(players, tables) for tables in planned):
        raise SystemExit(f"The schedule for {len(players)} players and {rounds} rounds is not valid.")
    return planned


def report(title: str, schedules: Sequence[tuple[Sequence[int], Sequence[Round]]]) -> None:
    gaps = [excess(*schedule) for schedule in schedules]
    print(
        f"{title}: {gaps.count(0)} of {len(gaps)} meet the bound; {mean(gaps):.2f} over on average, {max(gaps)} at most"
    )
    print(f"  cases by spread of house tables: {tabled(house_spread(*schedule) for schedule in schedules)}")


def tabled(values: Iterable[int]) -> dict[int, int]:
    return dict(sorted(Counter(values).items()))


def main() -> None:
    times: list[list[float]] = []
    whole = [(range(n), timed(range(n), rounds, (), times)) for n, rounds in SIZES]
    report("Whole seasons", whole)
    gaps = {size: excess(*schedule) for size, schedule in zip(SIZES, whole, strict=True)}
    for gap in sorted(set(gaps.values()) - {0}, reverse=True):
        print(f"  {gap} over (players x rounds):", *(f"{n}x{rounds}" for n, rounds in SIZES if gaps[n, rounds] == gap))
    print(f"  cases by threes repeated over their bound: {tabled(excess(*schedule, 3) for schedule in whole)}")
    print(f"  players by spread of seats: {tabled(spread for each in whole for spread in seat_spreads(*each))}")
    print("  The bound is known to be out of reach in the cases with 5 or 6 players, and for 12 players in 5 rounds.")

    long = [(players, rounds) for players, rounds in whole if len(rounds) in (4, 8, 12)]
    report("Seasons of 4, 8 or 12 rounds, ended halfway", [(who, rounds[: len(rounds) // 2]) for who, rounds in long])
    again = []
    for players, rounds in long:
        past = rounds[: len(rounds) // 2]
        again.append((players[1:], past + timed(players[1:], len(past), past, times)))
    report("The same, planned again halfway for one player fewer", again)

    totals = [sum(each) * 1e3 for each in times]
    pieces = sorted(piece * 1e3 for each in times for piece in each)
    most = pieces[len(pieces) * 99 // 100]
    print(f"CPU time of a schedule: median {median(totals):.0f} ms, longest {max(totals):.0f} ms")
    print(f"Of a piece: median {median(pieces):.1f} ms, 99% under {most:.1f} ms, longest {pieces[-1]:.1f} ms")


if __name__ == "__main__":
    main()
