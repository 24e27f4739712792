"""Which servers may use a database together: one for a SQLite file, and on PostgreSQL any that share a secret key."""

import hmac
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import select, text, update

from ..settings import CannotStart, Settings
from .models import InstallationRow
from .store import Store, Transaction

# Each node holds this advisory lock in shared mode, for its own schema.
SERVING_LOCK = "1885434467, hashtext(current_schema())"


@contextmanager
def alone_on_sqlite(settings: Settings) -> Iterator[None]:
    """The lock is SQLite's own, on a file beside the database, so it works everywhere and dies with its process."""
    url = settings.database_url
    if url.get_backend_name() != "sqlite":
        yield
        return
    try:
        lock = sqlite3.connect(f"{Path(url.database or '').resolve()}-server", timeout=1, isolation_level=None)
    except sqlite3.Error as error:
        raise CannotStart(f"Cannot open the database {url.database} (PARCELLUS_DATABASE_URL): {error}") from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise CannotStart(
                f"A Parcellus server is already using {url.database}. A SQLite file takes one; several need PostgreSQL."
            ) from error
        yield


def nodes_are_serving(tx: Transaction) -> bool:
    """For PostgreSQL. If none is, none can start to listen until this transaction ends."""
    return not tx.execute(text(f"SELECT pg_try_advisory_xact_lock({SERVING_LOCK})")).scalar_one()


def key_mark(secret_key: bytes) -> str:
    return hmac.new(secret_key, b"the key of this database", "sha256").hexdigest()[:16]


def check_key(store: Store) -> None:
    """The first server leaves the mark of its key."""
    mark = key_mark(store.settings.secret_key)
    with store.read() as tx:
        stored = tx.execute(select(InstallationRow.key_mark)).scalar()
    if stored is None:
        with store.write() as tx:
            tx.execute(update(InstallationRow).where(InstallationRow.key_mark.is_(None)).values(key_mark=mark))
            stored = tx.execute(select(InstallationRow.key_mark)).scalar()
    if stored != mark:
        raise CannotStart(
            "This server's secret key is not the one that the database is used with. Set PARCELLUS_SECRET_KEY to that "
            "one (the file secret_key in the first server's data folder), or change it with `parcellus-server rekey`."
        )


def adopt_key(tx: Transaction) -> None:
    tx.execute(update(InstallationRow).values(key_mark=key_mark(tx.settings.secret_key)))
