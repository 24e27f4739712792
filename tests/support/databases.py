"""Scratch databases of both kinds."""

import os
import secrets
from contextlib import contextmanager

from tests.support.needs import missing, not_quick

POSTGRES_URL = os.environ.get("PARCELLUS_TEST_POSTGRES")


def need_postgres():
    not_quick()
    if not POSTGRES_URL:
        missing("PostgreSQL: set PARCELLUS_TEST_POSTGRES to the URL of a scratch database")


@contextmanager
def scratch_postgres():
    """The URL of an empty schema, which is far quicker to make than a database."""
    need_postgres()
    import psycopg

    schema = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as admin:
        admin.execute(f"CREATE SCHEMA {schema}")
        try:
            yield f"{POSTGRES_URL}{'&' if '?' in POSTGRES_URL else '?'}options=-csearch_path%3D{schema}"
        finally:
            admin.execute(f"DROP SCHEMA {schema} CASCADE")
