"""Several prepared statements in one round trip to PostgreSQL, by libpq's pipeline mode.

The trips are most of a move's cost there. psycopg's own pipeline still makes a send for each statement.
"""

import select
from collections.abc import Sequence
from typing import Any

import psycopg
from gevent import monkey, socket
from psycopg.adapt import Transformer
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult
from sqlalchemy import Connection

from .prepared import as_sqlalchemy_error

Step = tuple[str, Sequence[Any]]

# A database that says nothing for this long is taken to be away.
SILENT_SECONDS = 20


def run_together(connection: Connection, steps: Sequence[Step]) -> list[Any]:
    """Returns the rows of the last step. If one fails, those after it are not run."""
    pooled = connection.connection
    driver = pooled.driver_connection
    assert isinstance(driver, psycopg.Connection)
    texts = [(sql, [_as_text(value) for value in parameters]) for sql, parameters in steps]
    try:
        results = _exchange(driver.pgconn, texts, pooled.info.setdefault("prepared", {}))
    except BaseException as error:
        # Half an exchange leaves the connection unusable. If the server has gone, so are the pool's others.
        connection.invalidate()
        if not isinstance(error, psycopg.Error | OSError):
            raise
        connection.engine.dispose()
        raise as_sqlalchemy_error(connection, steps[-1][0], psycopg.OperationalError(str(error))) from error
    if failed := next((result for result in results if result.status == ExecStatus.FATAL_ERROR), None):
        raise as_sqlalchemy_error(connection, steps[-1][0], error_from_result(failed))
    if steps[-1][0] == "COMMIT" and (
        results[-1].command_status != b"COMMIT" or driver.pgconn.transaction_status != TransactionStatus.IDLE
    ):
        raise as_sqlalchemy_error(connection, "COMMIT", psycopg.OperationalError("the transaction was rolled back"))
    reader = pooled.info.get("reader") or pooled.info.setdefault("reader", Transformer(driver))
    reader.set_pgresult(results[-1])
    return list(reader.load_rows(0, results[-1].ntuples, tuple))


def _exchange(link: PGconn, steps: Sequence[Step], prepared: dict[str, bytes]) -> list[PGresult]:
    """`prepared` has the names of the statements that this connection already knows."""
    new: dict[str, bytes] = {}
    # For each answer to come, the statement that it prepares, if it does.
    preparing: list[str | None] = []
    link.enter_pipeline_mode()
    for sql, parameters in steps:
        if sql not in prepared and sql not in new:
            new[sql] = f"parcellus_{hash(sql) & 0xFFFFFFFFFFFFFFFF:x}".encode()
            link.send_prepare(new[sql], sql.encode())
            preparing.append(sql)
        link.send_query_prepared(prepared.get(sql) or new[sql], parameters)
        preparing.append(None)
    link.pipeline_sync()
    while link.flush():
        _wait(link.socket, writing=True)
    results = []
    for sql_prepared in preparing:
        results.append(result := _next_result(link))
        if sql_prepared and result.status == ExecStatus.COMMAND_OK:
            prepared[sql_prepared] = new[sql_prepared]
    if _next_result(link).status != ExecStatus.PIPELINE_SYNC:
        raise psycopg.OperationalError("the connection was lost")
    link.exit_pipeline_mode()
    return results


def _next_result(link: PGconn) -> PGresult:
    # libpq puts one None after each statement's result. A second means that nothing more will come.
    for _ in range(2):
        while link.is_busy():
            _wait(link.socket)
            link.consume_input()
        if (result := link.get_result()) is not None:
            return result
    raise psycopg.OperationalError("the connection was lost")


def _wait(descriptor: int, writing: bool = False) -> None:
    if monkey.is_module_patched("socket"):
        (socket.wait_write if writing else socket.wait_read)(descriptor, SILENT_SECONDS)
    elif not any(select.select([] if writing else [descriptor], [descriptor] if writing else [], [], SILENT_SECONDS)):
        raise TimeoutError("timed out")


def _as_text(value: str | int | None) -> bytes | None:
    if isinstance(value, str) and "\0" in value:
        raise ValueError("PostgreSQL cannot store a NUL")
    return None if value is None else str(value).encode()
