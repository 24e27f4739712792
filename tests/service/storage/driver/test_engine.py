import sqlite3

import pytest
from click.testing import CliRunner

from parcellus_service.commands.main import parcellus_server
from tests.support.live import Server

REFUSAL = "needs SQLite 3.35 or newer, but this Python has SQLite 3.34.1"
ON_OLD_SQLITE = "import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)"


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setattr("parcellus_service.commands.main.start_logging", lambda **_: None)
    monkeypatch.chdir(tmp_path)
    environ = {"PARCELLUS_DATA_DIR": str(tmp_path / "data"), "PARCELLUS_DATABASE_URL": None}
    return lambda line: CliRunner().invoke(parcellus_server, line, env=environ, catch_exceptions=False)


def test_the_server_does_not_start_on_an_old_sqlite(tmp_path):
    refused = Server(tmp_path / "data", prelude=ON_OLD_SQLITE).run("serve", "--port", "0")
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, REFUSAL in line) == (1, True)
    assert not (tmp_path / "data/parcellus.sqlite3").exists()


@pytest.mark.parametrize("database", [{}], ids=["sqlite"])
@pytest.mark.parametrize(
    ("line", "status"),
    [
        *((line, 1) for line in ("status", "verify", "rebuild", "backup again", "restore saved", "mail check")),
        ("mail receive", 75),
    ],
)
@pytest.mark.slow
def test_nor_does_any_other_command(club, command, monkeypatch, line, status):
    assert command("backup saved").exit_code == 0
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    refused = command(line)
    assert REFUSAL in refused.output
    assert refused.exit_code == status


def test_the_oldest_that_works_is_taken_and_postgresql_needs_none(open_club, database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17) if database else (3, 35, 0))
    assert open_club().stranger.get("/healthz").status == 200
