"""A season's standings for a notice. Up to 100 members get the same ones, so a game is read only if it has moved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import bindparam, func, select

from ..storage.models import EventRow, SeasonTableRow
from ..storage.store import Transaction
from .entrants import entrants_of
from .results import Results, current_results, game_ids_at, kept_results
from .season import Season
from .standings import Standing, standings
from .tables import tables_of

_SEASONS_REMEMBERED = 32
_LAST_SEQ = select(func.max(EventRow.seq)).where(EventRow.game_id == SeasonTableRow.game_id).scalar_subquery()
_SEQS = select(SeasonTableRow.game_id, _LAST_SEQ).where(SeasonTableRow.season_id == bindparam("season"))


@dataclass(frozen=True, slots=True)
class Bulletin:
    standings: list[Standing]
    # The round of each game that counts, and of each that does not, since it is under way or was at the season's end.
    counted: list[int]
    open: list[int]

    @property
    def leaders(self) -> list[Standing]:
        """Nobody, until a game counts."""
        return [row for row in self.standings if row.place == 1 and self.counted]

    def row_of(self, player_id: str) -> Standing | None:
        return next((row for row in self.standings if row.player == player_id), None)


def bulletin_of(tx: Transaction, season: Season) -> Bulletin:
    # Before the tables, so that every table that is dealt has its result among them.
    kept = kept_results(tx, season.id)
    tables = tables_of(tx, season.id)
    results = _results(tx, season.id, game_ids_at(tables)) if kept is None else kept
    rounds = [(table.round, results[table.game_id]) for table in tables if table.game_id]
    return Bulletin(
        standings(entrants_of(tx, season), tables, results),
        counted=[number for number, result in rounds if result.places],
        open=[number for number, result in rounds if result.is_open],
    )


def _results(tx: Transaction, season_id: str, game_ids: Sequence[str]) -> Results:
    known = _remembered(season_id)
    seqs: dict[str | None, int] = dict(tx.execute(_SEQS, {"season": season_id}).all())
    known |= current_results(tx, [it for it in game_ids if it not in known or known[it].seq != seqs.get(it)])
    return known


@lru_cache(maxsize=_SEASONS_REMEMBERED)
def _remembered(season_id: str) -> Results:
    return {}
