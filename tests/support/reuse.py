"""Work that comes out the same for every app in this process, done once: migrating, and three kinds of compiling."""

import sqlite3
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError
from werkzeug.routing import Rule

from parcellus_service.app import create_app
from parcellus_service.settings import load_settings
from parcellus_service.storage.driver.engine import connect
from parcellus_service.storage.migrate import migrate
from parcellus_service.storage.store import Store, system_clock
from tests.support.databases import migrate_by_reuse


def quick_app(settings, *clock):
    """`create_app`, but a new SQLite database is a copy of a migrated one, and a PostgreSQL schema is reused."""
    url = settings.database_url
    if url.get_backend_name() == "sqlite" and not (file := Path(url.database)).exists():
        file.touch(0o600)
        file.write_bytes(_migrated_sqlite())
    migrate_by_reuse(url, lambda: _only_migrate(settings))
    app, store = create_app(settings, *clock)
    app.jinja_env.bytecode_cache = _TEMPLATES
    store.engine.update_execution_options(compiled_cache=_STATEMENTS)
    if store.sqlite:
        # No test in this process can cut the power. Server processes wait for the disk as they always do.
        event.listen(store.engine, "connect", _do_not_wait_for_the_disk)
        with store.engine.connect() as first:
            _do_not_wait_for_the_disk(first.connection.driver_connection)
    return app, store


def share_with_forks():
    """From now on `create_app` itself reuses the work. It still makes its own file, and waits for the disk."""
    migrated = sqlite3.connect(":memory:")
    # Bytes 18 and 19 ask for a write-ahead log, which a database in memory cannot have.
    migrated.deserialize(_migrated_sqlite()[:18] + b"\1\1" + _migrated_sqlite()[20:])

    def migrate_quickly(store):
        store.engine.update_execution_options(compiled_cache=_STATEMENTS)
        if store.sqlite and not Path(store.engine.url.database).exists():
            with suppress(DBAPIError), store.engine.connect() as connection:  # `migrate` says what is wrong.
                migrated.backup(connection.connection.driver_connection)
        migrate(store)

    Flask.jinja_options = {"bytecode_cache": _TEMPLATES}
    patch("parcellus_service.app.migrate", migrate_quickly).start()


def _only_migrate(settings):
    store = Store(connect(Flask(__name__), settings.database_url), settings, system_clock)
    migrate(store)
    store.engine.dispose()


def _do_not_wait_for_the_disk(connection, record=None):
    connection.execute("PRAGMA synchronous = OFF")


@cache
def _migrated_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings({"PARCELLUS_DATA_DIR": folder})
        _, store = create_app(settings)
        store.engine.dispose()  # This moves the write-ahead log into the file.
        return Path(settings.database_url.database).read_bytes()


class _Templates(BytecodeCache):
    def __init__(self):
        self.compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key, bucket.checksum] = bucket.code


class _Statements(dict):
    """SQLAlchemy's key starts with the engine's own dialect object. Its name does for any engine."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def _url_builder(rule, append_unknown=True):
    """Werkzeug writes and compiles two Python functions for each route, which is most of making an app."""
    key = (rule.rule, rule.subdomain, rule.host, repr(rule.defaults), append_unknown)
    if key not in _URL_BUILDERS:
        _URL_BUILDERS[key] = _compile_url_builder(rule, append_unknown)
    return _URL_BUILDERS[key]


_TEMPLATES, _STATEMENTS, _URL_BUILDERS = _Templates(), _Statements(), {}
_compile_url_builder, Rule._compile_builder = Rule._compile_builder, _url_builder
