"""Puts each table's players in seats, varying each one's seat and who is on their left."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from parcellus_service.seasons.schedule.tally import Work

Table = tuple[int | None, int | None, int | None]  # players by number, in seat order; None is the house
Round = tuple[Table, ...]

PASSES = 4  # the first seats each table in view of the earlier ones, and the others in view of all


class Seating:
    """How often each player has had each seat and each neighbour. It goes by the caller's numbers."""

    def __init__(self) -> None:
        self.sat: Counter[tuple[int | None, int]] = Counter()
        self.followed: Counter[tuple[int | None, int | None]] = Counter()

    def count(self, table: Table, by: int = 1) -> None:
        for seat, player in enumerate(table):
            if player is not None:
                self.sat[player, seat] += by
            self.followed[table[seat - 1], player] += by

    def arranged(self, rounds: Sequence[Round]) -> Work[list[Round]]:
        seated = [list(tables) for tables in rounds]
        for again in range(PASSES):
            for tables in seated:
                for at, table in enumerate(tables):
                    if again:
                        self.count(table, -1)
                    # Of equally good orders the last is taken, which is a change, so that later passes get further.
                    orders = [(a, b, c) for a, b, c in permutations(table) if a is not None]
                    tables[at] = min(reversed(orders), key=self._sameness)
                    self.count(tables[at])
                    yield 14
        return [tuple(tables) for tables in seated]

    def _sameness(self, table: Table) -> int:
        a, b, c = table
        sat, followed = self.sat.get, self.followed.get
        seats = sat((a, 0), 0) + sat((b, 1), 0) + sat((c, 2), 0)
        return 2 * seats + followed((a, b), 0) + followed((b, c), 0) + followed((c, a), 0)
