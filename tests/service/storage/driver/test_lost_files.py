"""SQLite's files are deleted, moved or replaced under a running server."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy.exc import OperationalError

from parcellus_service.storage.driver.lost_files import FileWatch
from tests.support.club import Club
from tests.support.live import Server, eventually
from tests.support.mailbox import SmtpServer
from tests.support.needs import missing

AWAY = (503, "unavailable")
FILE = "parcellus.sqlite3"


def replace_by_a_copy(path):
    path.rename(former := path.with_name("former"))
    (shutil.copytree if former.is_dir() else shutil.copy)(former, path)


def the_advice(server):
    (line,) = eventually(lambda: server.faults)
    return json.loads(line)["message"]


@pytest.mark.parametrize("database", [{}], ids=["sqlite"])
@pytest.mark.parametrize("name", [FILE, f"{FILE}-wal", f"{FILE}-shm"])
@pytest.mark.parametrize("mishap", [Path.unlink, replace_by_a_copy])
def test_not_one_move_is_acknowledged_and_no_file_is_made(club, name, mishap):
    ann, store = club.join("ann"), club.store
    game_id = ann.start("house:easy", "house:easy")
    action = ann.turn(game_id)["actions"][0]
    with closing(FileWatch(store.engine, store.gate)) as watch:
        store.shared_commit.check_files = watch.check
        mishap(store.settings.data_dir / name)
        left = set(store.settings.data_dir.iterdir())
        assert ann.send(game_id, action).refusal == AWAY
        assert ann.get("/healthz").refusal == AWAY
        store.engine.dispose()
        with pytest.raises(OperationalError):
            store.engine.connect()
        assert set(store.settings.data_dir.iterdir()) == left


@pytest.mark.slow
def test_a_deleted_folder_is_told_of_once_with_a_way_to_save_every_move(server):
    if not Path("/proc/self/fd").exists():
        missing("Linux, to read a deleted file")
    ann = Club(url=server.url).join("ann")
    game_id = ann.start("house:easy", "house:easy")
    game = ann.send(game_id, ann.turn(game_id)["actions"][0]).ok
    events = ann.events(game_id)

    shutil.rmtree(server.data_dir)
    advice = the_advice(server)
    assert ann.get("/healthz").refusal == ann.send(game_id, game["you"]["turn"]["actions"][0]).refusal == AWAY
    assert not server.data_dir.exists()

    server.data_dir.mkdir()
    shutil.copyfile(re.search(r"copy (\S+) before you stop", advice)[1], server.data_dir / FILE)
    assert (server.stop(), len(server.faults)) == (0, 1)
    assert server.run("rekey").returncode == 0
    server.start()
    assert ann.events(game_id) == events


@pytest.mark.slow
def test_a_deleted_write_ahead_log_loses_nothing_even_if_the_server_is_then_killed(server):
    ann = Club(url=server.url).join("ann")
    (server.data_dir / f"{FILE}-wal").unlink()
    assert "start it again" in the_advice(server)
    server.kill()
    server.start()
    assert ann.get("/v1/me").ok["name"] == "ann"


@pytest.mark.slow
def test_a_file_put_in_its_place_gets_nothing_of_the_old_one(server):
    file, older = server.data_dir / FILE, server.data_dir / "older"
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(older)) as copy:
        live.backup(copy)
    ann = Club(url=server.url).join("ann")
    older.replace(file)
    the_advice(server)
    server.stop()
    server.start()
    assert ann.get("/v1/me").status == 401


@pytest.mark.slow
def test_mail_waits_while_the_folder_is_moved_and_goes_when_it_is_back(tmp_path):
    smtp, elsewhere = SmtpServer(), tmp_path / "elsewhere"
    hasty = "from parcellus_service.server import workers; workers.LOOK_SECONDS = 0.05"
    with Server(tmp_path / "data", prelude=hasty, **smtp.settings()) as server:
        ann = Club(url=server.url).join("ann", email="ann@example.org", confirmed=False)
        server.data_dir.rename(elsewhere)
        # If the mail was already on its way, its own error may be logged before the advice.
        eventually(lambda: any("move it back" in line for line in server.faults))
        with smtp:
            with pytest.raises(AssertionError, match="never happened"):
                eventually(lambda: smtp.mails, 1.5)
            elsewhere.rename(server.data_dir)
            (mail,) = eventually(lambda: smtp.mails)
        assert ann.post("/v1/me/email/confirm", {"code": mail.code}).ok
        assert len([line for line in server.faults if "could not be noted" not in line]) == 1
