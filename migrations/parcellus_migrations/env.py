"""Alembic's entry point. The server hands over its connection; the `alembic` command opens the configured database."""

import os

from alembic import context
from flask import Flask
from sqlalchemy import Connection

from parcellus_service.settings import load_settings
from parcellus_service.storage.driver.engine import connect
from parcellus_service.storage.models import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata)
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    with connect(Flask(__name__), load_settings(os.environ).database_url).begin() as opened:
        run(opened)
