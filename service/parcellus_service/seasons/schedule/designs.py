"""Exact designs, for the sizes at which local search seldom finds one."""

from dataclasses import dataclass

from parcellus_service.seasons.schedule.tally import Tables


@dataclass(frozen=True)
class Starter:
    """Rounds from which a design's other rounds come by turning.

    The points are in rings of `ring`, and the last `still` stay where they are. A turn moves every other point one
    place round its ring. Each of `rounds` gives a round for each turn. Each of `spokes` is one table, whose turns
    together make a round.
    """

    ring: int
    still: int
    rounds: tuple[str, ...]
    spokes: str = ""

    def developed(self) -> list[Tables]:
        bases = [_tables(text) for text in self.rounds]
        turning = 3 * len(bases[0]) - self.still

        def turned(table: list[int], by: int) -> list[int]:
            return [p - p % self.ring + (p + by) % self.ring if p < turning else p for p in table]

        turns = range(self.ring)
        return [[turned(table, by) for table in base] for base in bases for by in turns] + [
            [turned(spoke, by) for by in turns] for spoke in _tables(self.spokes)
        ]


# By the number of seats. No pair meets twice in any but the second for 12, where every pair meets exactly twice.
# Those for 9, 15, 21, 27, 33 and 39 are Kirkman triple systems, in which every pair meets; those for 18, 24, 30 and 36
# are nearly Kirkman, in which each point misses one other. The one for 9 is the lines of a 3 by 3 grid. The rest were
# found by backtracking for tables whose pairs are not turns of one another.
STARTERS: dict[int, tuple[Starter, ...]] = {
    9: (Starter(1, 0, ("0 1 2, 3 4 5, 6 7 8", "0 3 6, 1 4 7, 2 5 8", "0 4 8, 1 5 6, 2 3 7", "0 5 7, 1 3 8, 2 4 6")),),
    12: (
        Starter(2, 0, ("0 7 11, 2 9 10, 1 5 8, 3 4 6", "1 9 11, 3 5 10, 4 7 8, 0 2 6")),
        Starter(11, 1, ("0 7 11, 5 9 10, 3 6 8, 1 2 4",)),
    ),
    15: (Starter(7, 1, ("1 13 14, 3 4 12, 0 5 11, 7 8 10, 2 6 9",)),),
    18: (
        Starter(
            4,
            2,
            ("0 4 17, 7 9 16, 3 5 15, 1 6 14, 8 12 13, 2 10 11", "9 12 17, 2 13 16, 1 4 15, 5 8 14, 6 7 11, 0 3 10"),
        ),
    ),
    21: (Starter(7, 0, ("2 8 20, 5 12 19, 15 16 18, 4 9 17, 6 10 14, 7 11 13, 0 1 3",), "0 10 16, 0 8 17, 0 9 19"),),
    24: (Starter(11, 2, ("0 11 23, 2 12 22, 8 17 21, 4 19 20, 13 16 18, 1 9 15, 6 7 14, 3 5 10",)),),
    27: (Starter(13, 1, ("0 19 26, 1 18 25, 2 14 24, 8 9 23, 13 21 22, 4 12 20, 10 15 17, 3 6 16, 5 7 11",)),),
    30: (
        Starter(14, 2, ("0 14 29, 9 20 28, 1 3 27, 7 10 26, 4 21 25, 18 23 24, 13 19 22, 2 15 17, 8 12 16, 5 6 11",)),
    ),
    33: (
        Starter(
            11,
            0,
            ("0 7 32, 19 23 31, 1 28 30, 12 16 29, 22 26 27, 2 20 25, 4 14 24, 10 11 21, 13 15 18, 3 9 17, 5 6 8",),
            "0 16 30, 0 15 22, 0 17 26, 0 13 24, 0 20 28",
        ),
    ),
    36: (
        Starter(
            17,
            2,
            (
                "0 17 35, 2 18 34, 26 30 33, 1 7 32, 5 23 31, 8 27 29, 4 16 28, 19 24 25, 9 12 22, 6 10 21, 14 15 20, "
                "3 11 13",
            ),
        ),
    ),
    39: (
        Starter(
            19,
            1,
            (
                "0 19 38, 4 24 37, 1 14 36, 7 25 35, 10 27 34, 3 28 33, 9 17 32, 2 5 31, 18 26 30, 8 21 29, 20 22 23, "
                "11 12 16, 6 13 15",
            ),
        ),
    ),
}


def _tables(text: str) -> Tables:
    return [[int(point) for point in table.split()] for table in text.split(",") if table]
