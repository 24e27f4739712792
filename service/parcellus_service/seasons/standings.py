"""Adding up a season's results."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from .entrants import Entrant
from .results import Result, plain
from .tables import SeasonTable


class Standing(Struct, frozen=True):
    place: int
    name: str
    # None for a guest's row, once they have joined a player who has one too.
    player: str | None
    points: float
    played: int
    wins: int
    score: int


class _Total(NamedTuple):
    points: float = 0
    wins: int = 0
    score: int = 0
    played: int = 0

    @property
    def merit(self) -> tuple[float, int, int]:
        return self.points, self.wins, self.score


def standings(
    entrants: Mapping[int, Entrant], tables: Sequence[SeasonTable], results: Mapping[str, Result]
) -> list[Standing]:
    """Best first. Those who are level share a place, and go by name."""
    totals = dict.fromkeys(entrants, _Total())
    for table in tables:
        if table.game_id and (points := (result := results[table.game_id]).points):
            for seat, number in enumerate(table.seats):
                if number is not None:
                    had, wins, score, played = totals[number]
                    won, scored = result.is_won_by(seat), result.scores[seat]
                    totals[number] = _Total(had + points[seat], wins + won, score + scored, played + 1)
    merits = sorted((total.merit for total in totals.values()), reverse=True)
    rows = [_standing(merits.index(totals[it].merit) + 1, entrants[it], totals[it]) for it in sorted(entrants)]
    return sorted(rows, key=lambda row: (row.place, row.name.casefold()))


def _standing(place: int, entrant: Entrant, total: _Total) -> Standing:
    player = None if entrant.state == "merged" else entrant.player_id
    return Standing(place, entrant.name, player, plain(total.points), total.played, total.wins, total.score)
