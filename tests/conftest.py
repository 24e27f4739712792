import fcntl
import gc
import signal
from collections import Counter
from pathlib import Path

import pytest
from sqlalchemy import Pool, event

from parcellus_service.settings import load_settings
from tests.support.club import Clock, Club
from tests.support.databases import drop_spare_schemas, need_postgres, scratch_postgres
from tests.support.live import MAIL_AT_ONCE, Server
from tests.support.reuse import quick_app

_CONNECTED = set()


def pytest_configure():
    # A shell's background job ignores Ctrl-C. Our children would inherit that, and tests that press it would hang.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    # Workers take turns, or each would compile the same modules.
    with Path(__file__).open() as this_file:
        fcntl.flock(this_file, fcntl.LOCK_EX)
        return (yield)


def pytest_collection_finish():
    # All that is loaded by now stays, so the collector need not keep looking through it.
    gc.freeze()


def pytest_sessionfinish():
    drop_spare_schemas()


def pytest_runtest_setup(item):
    # Before any other fixture is made for nothing.
    if hasattr(item, "callspec") and item.callspec.params.get("database") == "postgresql":
        need_postgres()


# On the pool, since any listener on an engine slows each of its statements.
@event.listens_for(Pool, "connect")
def note_connection(connection, entry):
    _CONNECTED.add(entry)


@pytest.fixture(autouse=True)
def close_connections():
    """A command, or a start that fails, leaves that to the end of its process."""
    yield
    for entry in [entry for entry in _CONNECTED.copy() if not entry.in_use]:
        entry.close()
        _CONNECTED.remove(entry)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """The settings for an empty database. A test that uses it runs on both kinds."""
    if request.param == "sqlite":
        yield {}
    else:
        with scratch_postgres() as url:
            yield {"PARCELLUS_DATABASE_URL": url}


@pytest.fixture
def open_club(database, tmp_path):
    """Makes the app in this process, with a clock that the test moves and no background work."""
    clubs = []

    def opener(**settings):
        clock = clubs[0].clock if clubs else Clock()
        environ = {"PARCELLUS_DATA_DIR": str(tmp_path / "data"), **MAIL_AT_ONCE, **database, **settings}
        clubs.append(Club(*quick_app(load_settings(environ), clock), clock))
        return clubs[-1]

    yield opener
    for club in clubs:
        club.store.engine.dispose()
        club.app.extensions["parcellus_thinker"].close()


@pytest.fixture
def club(open_club):
    return open_club()


@pytest.fixture
def server(tmp_path):
    """A real server process on SQLite."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def any_server(database, tmp_path):
    """A real server process, on each kind of database."""
    with Server(tmp_path / "data", **database) as running:
        yield running


def pytest_terminal_summary(terminalreporter):
    for reason, count in Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ())).items():
        terminalreporter.write_line(f"{count} × {reason}")
