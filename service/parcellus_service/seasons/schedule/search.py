"""Local search: deals rounds at random, and evens them out by swapping two players within a round."""

from random import Random

from parcellus_service.seasons.schedule.tally import Cost, Tables, Tally, Work

# What a swap is judged by, in repeated pairs. The schedule that is kept is the best by `Cost`, whatever these are.
HOUSE_WEIGHT = 3
THREE_WEIGHT = 0.3
HEAT = 0.25  # the mean of the worsening that a swap may bring, which lets the search out of a dead end


def dealt(tally: Tally, rounds: int, random: Random) -> Work[list[Tables]]:
    """Random rounds in which the house sits with those who have had it least."""
    n, houses = tally.n, -tally.n % 3
    housed = list(tally.housed)
    planned = []
    for _ in range(rounds):
        order = sorted(random.sample(range(n), n), key=housed.__getitem__)
        for player in order[: 2 * houses]:
            housed[player] += 1
        rest = random.sample(order[2 * houses :], n - 2 * houses)
        planned.append(
            [[*order[at : at + 2], n] for at in range(0, 2 * houses, 2)]
            + [rest[at : at + 3] for at in range(0, len(rest), 3)]
        )
        yield n + 5
    return planned


def improved(
    tally: Tally, start: list[Tables], kept: int, least: Cost, steps: int, random: Random
) -> Work[list[Tables]]:
    """The best schedule met within `steps` steps of `start`, without changing its first `kept` rounds."""
    n, met, housed = tally.n, tally.met, tally.housed
    rounds = _copy(start)
    yield from tally.count_rounds(rounds)
    best, best_cost = start, tally.cost
    fair = max(1, sum(map(sum, met)) // (n * (n - 1)))  # a pair that has met more often is worth parting
    fair_housed = sum(housed) // n
    yield n
    while steps > 0 and best_cost > least and n > 3:
        tables = rounds[random.randrange(kept, len(rounds))]
        for table in tables:
            taken = 1
            for seat in range(3):
                player, x, y = table[seat], table[seat - 1], table[seat - 2]
                if player == n:
                    continue
                if (
                    met[player][x] > fair
                    or met[player][y] > fair
                    or (table[2] == n and housed[player] > fair_housed)
                    or best_cost[1] == least[1] > 0  # the pairs are even, and only threes are left to part
                ):
                    taken += 3 + n // 3 + _swap(tally, tables, table, seat, random)
                    if tally.cost < best_cost:
                        best, best_cost = _copy(rounds), tally.cost
                        taken += len(rounds) * n // 16
            steps -= taken
            yield taken
    yield from tally.count_rounds(rounds, -1)
    return best


def _swap(tally: Tally, tables: Tables, table: list[int], seat: int, random: Random) -> int:
    """Makes the best swap for the player in `seat`, unless it is too bad. Gives the steps taken to make it."""
    n, met, housed = tally.n, tally.met, tally.housed
    a, x, y = table[seat], table[seat - 1], table[seat - 2]
    of_a = met[a]
    with_house = table[2] == n
    freed = of_a[x] + of_a[y] - 2 + with_house
    allowed = lowest = int(HEAT * random.expovariate(1))
    choices: list[tuple[list[int], int]] = []
    for other in tables:
        if other is table:
            continue
        u, v, w = other
        joined = of_a[u] + of_a[v] + of_a[w] + 2 - (w == n) - freed
        to_house = HOUSE_WEIGHT * ((w == n) - with_house)
        for at in (0, 1) if w == n else (0, 1, 2):
            b = other[at]
            of_b = met[b]
            change = joined - of_a[b] + of_b[x] + of_b[y] - of_b[u] - of_b[v] - of_b[w]
            if to_house:
                change += to_house * (housed[a] - housed[b]) + HOUSE_WEIGHT
            if change < lowest:
                lowest, choices = change, [(other, at)]
            elif change == lowest:
                choices.append((other, at))
    if not choices:
        return 0
    other, at = random.choice(choices)
    before = tally.three_cost
    _exchange(tally, table, seat, other, at)
    if lowest + THREE_WEIGHT * (tally.three_cost - before) > allowed + random.random():
        _exchange(tally, table, seat, other, at)
        return 14
    return 7


def _exchange(tally: Tally, table: list[int], seat: int, other: list[int], at: int) -> None:
    tally.count(table, -1)
    tally.count(other, -1)
    table[seat], other[at] = other[at], table[seat]
    tally.count(table)
    tally.count(other)


def _copy(rounds: list[Tables]) -> list[Tables]:
    return [[table[:] for table in tables] for tables in rounds]
