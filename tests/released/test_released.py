"""Data as earlier releases stored it, in a folder for each last migration. Never change these files: add a folder."""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest
from sqlalchemy import select

from parcellus_service.app import create_app
from parcellus_service.games.store import audit
from parcellus_service.mail.replies.handler import receive
from parcellus_service.players.webhooks import secret_of, webhook_of
from parcellus_service.settings import load_settings
from parcellus_service.storage.presence import check_key
from tests.support.club import Club, Member
from tests.support.live import Server
from tests.support.tables import webhooks

FORMATS = pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("0*")), ids=lambda folder: folder.name)


def as_much_as(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_much_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_much_as, now, then))
    return now


def check_whole(folder, environ):
    expected = json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))
    settings = load_settings({**environ, "PARCELLUS_SECRET_KEY": expected["secret_key"]})
    app, store = create_app(settings, lambda: datetime.fromisoformat(expected["now"]))
    club = Club(app)
    check_key(store)
    assert {audit.verify(store, game_id) for game_id in audit.game_ids(store)} == {None}
    for token, answers in expected["answers"].items():
        for path, answer in answers.items():
            assert as_much_as(Member(club, token=token).get(path).ok, answer) == answer, path
    with store.read() as tx:
        owner = tx.execute(select(webhooks.c.player_id)).scalar_one()
        assert secret_of(tx, webhook_of(tx, owner)) == expected["webhook_secret"]
    assert club.stranger.get(expected["link"]).status == 200

    ann, game = Member(club, token=next(iter(expected["answers"]))), expected["game_with_order"]
    receive(store, f"From: cy@example.org\nTo: {expected['reply_to']}\n\npass\n".encode())
    assert ann.act(game, "pass").ok["deal"]["parcel"] == ["JS", "QC", "AC"]
    store.engine.dispose()


@FORMATS
def test_a_sqlite_file_opens_whole_and_plays_on(folder, tmp_path):
    (tmp_path / "parcellus.sqlite3").write_bytes(gzip.decompress((folder / "parcellus.sqlite3.gz").read_bytes()))
    check_whole(folder, {"PARCELLUS_DATA_DIR": str(tmp_path)})


@FORMATS
def test_a_backup_restores_whole_and_plays_on(folder, tmp_path, database):
    assert Server(tmp_path / "data", **database).run("restore", folder / "backup").returncode == 0
    check_whole(folder, {"PARCELLUS_DATA_DIR": str(tmp_path / "data"), **database})
