"""One transaction, and what all work in it needs: the time, the settings, and whom to wake afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVarTuple, overload

from sqlalchemy import Connection, CursorResult, Executable
from sqlalchemy.sql.selectable import TypedReturnsRows

from ..limits import Limits
from ..settings import Settings
from .driver.prepared import Prepared, Values, run_on_sqlite

Columns = TypeVarTuple("Columns")
Parameters = Values | Sequence[Values] | None


@dataclass(slots=True)
class Transaction:
    """On PostgreSQL, what needs no answer waits to go along with the next statement that does, or with the commit."""

    _connection: Connection
    settings: Settings
    limits: Limits
    now: datetime
    topics: set[str] = field(default_factory=set)
    moves: int = 0
    _unsent: list[tuple[str, Sequence[Any]]] = field(default_factory=list)

    @property
    def sqlite(self) -> bool:
        return self._connection.dialect.name == "sqlite"

    @property
    def connection(self) -> Connection:
        self.flush()
        return self._connection

    @overload
    def execute(
        self, statement: TypedReturnsRows[*Columns], parameters: Parameters = None
    ) -> CursorResult[*Columns]: ...

    @overload
    def execute(self, statement: Executable, parameters: Parameters = None) -> CursorResult[*tuple[Any, ...]]: ...

    def execute(self, statement: Executable, parameters: Parameters = None) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def fetch(self, query: Prepared, values: Values) -> list[Values]:
        plan = query.plan(self._connection.dialect)
        rows = self.send(plan.sql, plan.parameters(values)) or self.flush()
        return [plan.row(row) for row in rows]

    def run(self, statement: Prepared, *each: Values) -> None:
        """Once for each set of values. A failure may be raised only at a later statement."""
        plan = statement.plan(self._connection.dialect)
        for values in each:
            self.send(plan.sql, plan.parameters(values))

    def lock(self, select_for_update: Prepared, **values: Any) -> None:
        """Keep other writers off the selected rows. On SQLite a writer is alone already."""
        if not self.sqlite:
            self.run(select_for_update, values)

    def wake(self, topic: str) -> None:
        """Takes effect after the commit: save first, then tell."""
        self.topics.add(topic)

    def send(self, sql: str, parameters: Sequence[Any] = ()) -> list[Sequence[Any]]:
        if self.sqlite:
            return run_on_sqlite(self._connection, sql, parameters)
        self._unsent.append((sql, parameters))
        return []

    def flush(self) -> list[Sequence[Any]]:
        if not self._unsent:
            return []
        from .driver.pipeline import run_together  # psycopg is an extra.

        steps, self._unsent = self._unsent, []
        return run_together(self._connection, steps)
