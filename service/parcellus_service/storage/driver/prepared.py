"""Statements on the path of every move: built with SQLAlchemy, compiled once, and handed straight to the driver.

SQLAlchemy's work for each call costs several times what the database takes to run these.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError, OperationalError

Values = Mapping[str, Any]
Convert = Callable[[Any], Any]
Statement = Select[*tuple[Any, ...]] | Insert | Update

# PostgreSQL's codes for: it only reads, as a standby does; it ended a transaction that stood idle.
_OUTAGES = ("25006", "25P03")


class Prepared:
    """An insert or update sets the columns named in `setting`, or else all of them."""

    def __init__(self, statement: Statement, setting: Sequence[str] | None = None) -> None:
        self._statement, self._setting = statement, setting
        self._plans: dict[str, Plan] = {}

    def plan(self, dialect: Dialect) -> "Plan":
        if dialect.name not in self._plans:
            self._plans[dialect.name] = Plan(self._statement, self._setting, dialect)
        return self._plans[dialect.name]


class Plan:
    """The SQL for one kind of database, and the conversions of its values both ways."""

    def __init__(self, statement: Statement, setting: Sequence[str] | None, dialect: Dialect) -> None:
        if dialect.name == "postgresql":
            dialect = type(dialect)(paramstyle="numeric_dollar")  # type: ignore[call-arg]
        compiled = dialect.statement_compiler(dialect, statement, column_keys=setting)
        self.sql = compiled.string
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._fixed = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._inward = [(name, binds[name].type.bind_processor(dialect)) for name in compiled.positiontup or ()]
        columns = statement.selected_columns if isinstance(statement, Select) else ()
        self._names = list(statement.selected_columns.keys()) if isinstance(statement, Select) else []
        self._outward: dict[str, Convert] = {
            name: convert
            for name, column in zip(self._names, columns, strict=True)
            if (convert := column.type.result_processor(dialect, None))
        }

    def parameters(self, values: Values) -> list[Any]:
        named = {**self._fixed, **values}
        return [convert(named[name]) if convert else named[name] for name, convert in self._inward]

    def row(self, raw: Sequence[Any]) -> Values:
        row = dict(zip(self._names, raw, strict=True))
        for name, convert in self._outward.items():
            if row[name] is not None:
                row[name] = convert(row[name])
        return row


def run_on_sqlite(connection: Connection, sql: str, parameters: Sequence[Any] = ()) -> list[Sequence[Any]]:
    driver = connection.connection.driver_connection
    assert driver is not None
    try:
        rows: list[Sequence[Any]] = driver.execute(sql, parameters).fetchall()
    except connection.dialect.loaded_dbapi.Error as error:
        raise as_sqlalchemy_error(connection, sql, error) from error
    return rows


def as_sqlalchemy_error(connection: Connection, sql: str, error: Exception) -> Exception:
    """So that callers meet one family of errors."""
    dialect = connection.dialect
    return as_outage(error) or DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error, dialect=dialect)


def as_outage(error: BaseException) -> OperationalError | None:
    """For the errors that pass with time, though the driver files them among faults of the program."""
    return OperationalError(None, None, error) if getattr(error, "sqlstate", None) in _OUTAGES else None
