"""Work that comes out the same for every app in this process, done once: migrating, and three kinds of compiling."""

import tempfile
from functools import cache
from pathlib import Path

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from parcellus_service.app import create_app
from parcellus_service.settings import load_settings
from parcellus_service.storage.driver.engine import connect
from parcellus_service.storage.migrate import migrate
from parcellus_service.storage.store import Store


def quick_app(settings, *clock):
    """`create_app`, but a new SQLite database is a copy of a migrated one."""
    url = settings.database_url
    if url.get_backend_name() == "sqlite" and not (file := Path(url.database)).exists():
        file.touch(0o600)
        file.write_bytes(_migrated_sqlite())
    app, store = create_app(settings, *clock)
    app.jinja_env.bytecode_cache = _TEMPLATES
    store.engine.update_execution_options(compiled_cache=_STATEMENTS)
    return app, store


@cache
def _migrated_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings({"PARCELLUS_DATA_DIR": folder})
        migrate(store := Store(connect(Flask(__name__), settings.database_url), settings))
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
