"""Plans the rounds of a season."""

import random
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

Table = tuple[int | None, int | None, int | None]  # players by number, in seat order; None is the house
Round = tuple[Table, ...]


def plan(
    players: Sequence[int],
    rounds: int,
    past: Sequence[Round] = (),
    *,
    piece: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> list[Round]:
    """The next `rounds` rounds for `players`, after the rounds in `past`."""
    planned = []
    for number in range(len(past), len(past) + rounds):
        with piece():
            seats: list[int | None] = [*random.Random(number).sample(sorted(players), len(players))]
            for house in range(-len(players) % 3):
                seats.insert(3 * house + 2, None)
            planned.append(tuple((seats[at], seats[at + 1], seats[at + 2]) for at in range(0, len(seats), 3)))
    return planned
