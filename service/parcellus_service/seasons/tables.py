"""A season's tables. A round's are written together when it starts, and then dealt one by one."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, insert, select

from ..storage.models import SeasonTableRow
from ..storage.store import Transaction
from .schedule.planning import Round, Table

_SEATS = (SeasonTableRow.seat_0, SeasonTableRow.seat_1, SeasonTableRow.seat_2)
_TABLES = select(SeasonTableRow.round, SeasonTableRow.number, SeasonTableRow.game_id, *_SEATS).order_by(
    SeasonTableRow.round, SeasonTableRow.number
)


@dataclass(frozen=True, slots=True)
class SeasonTable:
    round: int
    number: int
    # None until it is dealt.
    game_id: str | None
    seats: Table


def tables_of(tx: Transaction, season_id: str, round_number: int | None = None) -> list[SeasonTable]:
    """Of one round, or of all."""
    query = _TABLES.where(SeasonTableRow.season_id == season_id)
    rows = tx.execute(query if round_number is None else query.where(SeasonTableRow.round == round_number))
    return [SeasonTable(of_round, number, game_id, (a, b, c)) for of_round, number, game_id, a, b, c in rows]


def add_round(tx: Transaction, season_id: str, round_number: int, tables: Round) -> None:
    shared = {"season_id": season_id, "round": round_number, "failures": 0}
    rows = [{**shared, "number": number, **seat_columns(seats)} for number, seats in enumerate(tables, 1)]
    tx.execute(insert(SeasonTableRow), rows)


def seat_columns(seats: Table) -> dict[str, int | None]:
    return {column.key: number for column, number in zip(_SEATS, seats, strict=True)}


def undealt(season_id: str, table: SeasonTable | None = None) -> list[ColumnElement[bool]]:
    """Conditions for the rows of all such tables, or of this one."""
    place = [SeasonTableRow.round == table.round, SeasonTableRow.number == table.number] if table else []
    return [SeasonTableRow.season_id == season_id, SeasonTableRow.game_id.is_(None), *place]
