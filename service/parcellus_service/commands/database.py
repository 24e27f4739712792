"""Opening the database for a command."""

import os
from pathlib import Path

from flask import Flask

from ..settings import CannotStart, Settings, load_settings
from ..storage.driver.engine import connect
from ..storage.migrate import migrate
from ..storage.store import Store


def open_store(settings: Settings) -> Store:
    return Store(connect(Flask(__name__), settings.database_url), settings)


def existing_store(migrated: bool = True) -> Store:
    settings = load_settings(os.environ)
    url = settings.database_url
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").exists():
        raise CannotStart(f"There is no database at {url.database}. Is PARCELLUS_DATA_DIR set as it is for the server?")
    store = open_store(settings)
    if migrated:
        migrate(store)
    return store
