"""Scratch databases of both kinds."""

import os
import secrets
from contextlib import contextmanager

from tests.support import migrated_schemas
from tests.support.needs import missing, not_quick

POSTGRES_URL = os.environ.get("PARCELLUS_TEST_POSTGRES")
# By its name, the connection that made each scratch schema.
_ADMINS = {}


def need_postgres():
    not_quick()
    if not POSTGRES_URL:
        missing("PostgreSQL: set PARCELLUS_TEST_POSTGRES to the URL of a scratch database")


@contextmanager
def scratch_postgres():
    """The URL of an empty schema, which is far quicker to make than a database."""
    need_postgres()
    schema = f"test_{secrets.token_hex(6)}"
    with _connect() as admin:
        admin.execute(f"CREATE SCHEMA {schema}")
        _ADMINS[schema] = admin
        try:
            yield f"{POSTGRES_URL}{'&' if '?' in POSTGRES_URL else '?'}options=-csearch_path%3D{schema}"
        finally:
            del _ADMINS[schema]
            if not migrated_schemas.take_back(admin, schema):
                admin.execute(f"DROP SCHEMA {schema} CASCADE")


def migrate_by_reuse(url, migrate):
    """Only for a scratch schema that is still empty."""
    schema = url.query.get("options", "").rpartition("=")[2]
    if schema in _ADMINS:
        migrated_schemas.lend(_ADMINS[schema], schema, migrate)


def drop_spare_schemas():
    migrated_schemas.drop_spares(_connect)


def _connect():
    import psycopg

    return psycopg.connect(POSTGRES_URL, autocommit=True, prepare_threshold=None)
