"""A migrated PostgreSQL schema goes from test to test, since emptying it costs far less than migrating and dropping.

It takes the name of each test's own schema in turn, so a connection that an earlier test left open cannot find it.
"""

import secrets
from dataclasses import dataclass

_TABLES = "SELECT relname FROM pg_class WHERE relnamespace = %(schema)s::regnamespace AND relkind = 'r'"
# Even a row that was deleted or rolled back leaves a page.
_WRITTEN_TO = f"{_TABLES} AND pg_relation_size(oid) > 0"
# `xmin` is new whenever a row of the catalog is. Planner statistics count too, since they outlive a table's rows.
_CATALOG = """
WITH ours AS (SELECT oid, xmin, reltuples FROM pg_class WHERE relnamespace = %(schema)s::regnamespace),
     ids AS (SELECT array_agg(oid) AS ids FROM ours)
SELECT md5(string_agg(entry, ' ' ORDER BY entry)) FROM (
    SELECT concat_ws(':', oid, xmin, reltuples) FROM ours
    UNION ALL SELECT concat_ws(':', attrelid, attnum, xmin) FROM ids, pg_attribute WHERE attrelid = ANY(ids)
    UNION ALL SELECT concat_ws(':', oid, xmin) FROM ids, pg_constraint WHERE conrelid = ANY(ids)
    UNION ALL SELECT concat_ws(':', oid, xmin) FROM ids, pg_trigger WHERE tgrelid = ANY(ids)
    UNION ALL SELECT concat_ws(':', starelid, xmin) FROM ids, pg_statistic WHERE starelid = ANY(ids)
    UNION ALL SELECT objid::text FROM pg_depend
        WHERE refclassid = 'pg_namespace'::regclass AND refobjid = %(schema)s::regnamespace
) AS entries (entry)
"""
_ANYTHING = """SELECT 1 FROM pg_depend
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid = %(schema)s::regnamespace LIMIT 1"""


@dataclass(frozen=True)
class Migrated:
    """`first_rows` has, by table and as JSON, what the migrations insert."""

    first_rows: dict[str, str]
    catalog: str


_LENT, _SPARE = {}, {}


def lend(admin, schema, migrate):
    """Puts a migrated schema in the place of an empty one. One that holds anything is left as it is."""
    if _ask(admin, _ANYTHING, schema):
        return
    if _SPARE:
        spare, first_rows = _SPARE.popitem()
        admin.execute(f"DROP SCHEMA {schema}; ALTER SCHEMA {spare} RENAME TO {schema}")
    else:
        migrate()
        rows = {
            table: admin.execute(f"SELECT json_agg(it)::text FROM {schema}.{table} it").fetchone()[0]
            for table in _ask(admin, _WRITTEN_TO, schema)
        }
        first_rows = {table: found for table, found in rows.items() if found}
    _LENT[schema] = Migrated(first_rows, *_ask(admin, _CATALOG, schema))


def take_back(admin, schema):
    """Whether it was kept for another test. It is not if it was never lent, or if more than its rows has changed."""
    lent = _LENT.pop(schema, None)
    if lent is None or _ask(admin, _CATALOG, schema) != [lent.catalog]:
        return False
    spare = f"spare_{secrets.token_hex(6)}"
    admin.execute(f"ALTER SCHEMA {schema} RENAME TO {spare}")
    with admin.transaction():
        # It waits for a write that a killed server had begun.
        admin.execute(f"LOCK {_listed(admin, _TABLES, spare)}")
        # Unlike DELETE, this leaves a table as the planner sees a new one, with no gaps for later rows to fall into.
        admin.execute(f"TRUNCATE {_listed(admin, _WRITTEN_TO, spare)} RESTART IDENTITY CASCADE")
        for table, rows in lent.first_rows.items():
            name = f"{spare}.{table}"
            admin.execute(f"INSERT INTO {name} SELECT * FROM json_populate_recordset(NULL::{name}, %s)", [rows])
    _SPARE[spare] = lent.first_rows
    return True


def drop_spares(connect):
    while _SPARE:
        with connect() as admin:
            admin.execute(f"DROP SCHEMA {_SPARE.popitem()[0]} CASCADE")


def _ask(admin, query, schema):
    return [row[0] for row in admin.execute(query, {"schema": schema})]


def _listed(admin, query, schema):
    return ", ".join(f"{schema}.{table}" for table in _ask(admin, query, schema))
