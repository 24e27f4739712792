"""The pipeline exists only on PostgreSQL. `test_prepared.py` holds what is promised on both kinds of database."""

import pytest
from sqlalchemy import exc

from tests.support.databases import scratch_postgres


@pytest.fixture
def database():
    with scratch_postgres() as url:
        yield {"PARCELLUS_DATABASE_URL": url}


@pytest.fixture
def together(club):
    """Runs its steps in one round trip, and always on the same connection."""
    from parcellus_service.storage.driver.pipeline import run_together  # psycopg is an extra.

    with club.store.engine.connect() as connection:
        connection.exec_driver_sql("CREATE TABLE numbers (number integer PRIMARY KEY)")
        yield lambda *steps: run_together(connection, steps)


ADD = "INSERT INTO numbers VALUES ($1)"
READ = ("SELECT number FROM numbers ORDER BY number", ())


def test_the_steps_run_in_order_and_the_last_one_answers(together):
    assert together(READ, (ADD, [2]), (ADD, [1]), READ) == [(1,), (2,)]


def test_a_statement_is_prepared_once_on_a_connection(together):
    together((ADD, [1]), (ADD, [2]))
    assert together((ADD, [3]), ("SELECT count(*) FROM pg_prepared_statements WHERE statement = $1", [ADD])) == [(1,)]


def test_no_step_runs_after_one_that_fails(together):
    with pytest.raises(exc.IntegrityError):
        together((ADD, [1]), (ADD, [1]), (ADD, [2]), READ)
    assert together(READ) == []


def test_the_commit_of_a_failed_transaction_is_not_taken_for_success(together):
    with pytest.raises(exc.IntegrityError):
        together(("BEGIN", ()), (ADD, [1]), (ADD, [1]))
    with pytest.raises(exc.OperationalError, match="rolled back"):
        together(("COMMIT", ()))
