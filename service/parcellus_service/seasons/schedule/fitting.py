"""Makes a schedule of a design, by choosing which of its points is which player and which are the house."""

from random import Random

from parcellus_service.seasons.schedule.tally import Cost, Tables, Tally, Work


def fitted(tally: Tally, design: list[Tables], rounds: int, steps: int, random: Random) -> Work[list[Tables]]:
    """Goes through the design as often as needed, each time under the best naming found."""
    n = tally.n
    tries = max(1, steps // ((n + 6) * (3 * rounds + len(design))))
    planned: list[Tables] = []
    while len(planned) < rounds:
        wanted = min(len(design), rounds - len(planned))
        least = tally.least_with(wanted)
        yield n * n // 16
        found: list[tuple[Cost, list[Tables]]] = []
        for attempt in range(tries):
            names = random.sample(range(n), n) + [n] * (-n % 3)
            if attempt % 4:  # the last points, which stay still, often share the house out best, but not always
                random.shuffle(names)
            chosen = yield from _chosen(tally, design, names, wanted, random)
            cost = yield from tally.cost_with(chosen)
            found = [min([*found, (cost, chosen)])]
            if cost == least:
                break
        best = found[0][1]
        planned += best
        yield from tally.count_rounds(best)
    yield from tally.count_rounds(planned, -1)
    return planned


def _chosen(tally: Tally, design: list[Tables], names: list[int], wanted: int, random: Random) -> Work[list[Tables]]:
    """The rounds of the design, under these names, that share out the house most evenly."""
    n = tally.n
    left: list[tuple[Tables, list[int]]] = []
    for points in random.sample(design, len(design)):
        tables = [sorted((names[a], names[b], names[c])) for a, b, c in points]
        part_houses(tables, n, random)
        left.append((tables, [player for table in tables if table[2] == n for player in table[:2]]))
        yield len(tables) + 2
    housed = list(tally.housed)
    chosen = []
    for _ in range(wanted):
        loads = [sum(map(housed.__getitem__, hosts)) for _, hosts in left]
        tables, hosts = left.pop(loads.index(min(loads)))
        for player in hosts:
            housed[player] += 1
        chosen.append(tables)
        yield len(loads) // 2 + 1
    return chosen


def part_houses(tables: Tables, house: int, random: Random) -> None:
    """Where two points that are both the house meet, one changes places with a player at another table."""
    for table in tables:
        if table[1] == house:
            other = random.choice([other for other in tables if other is not table])
            table[1] = other.pop(random.randrange(3))
            other.append(house)
