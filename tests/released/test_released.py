"""Data as earlier releases stored it, in a folder for each last migration.

Never change these files: add a folder with `make_release.py`.
"""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest
from sqlalchemy import select

from parcellus_service.app import create_app
from parcellus_service.games.store import audit
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.replies.handler import receive
from parcellus_service.players.webhooks import secret_of, webhook_of
from parcellus_service.ratings.recounting import verify_ratings
from parcellus_service.seasons import audit as season_audit
from parcellus_service.settings import load_settings
from parcellus_service.storage.models import NoticeRow, PlayerRow
from parcellus_service.storage.presence import check_key
from tests.support.club import Club, Member
from tests.support.live import Server
from tests.support.mailbox import read_maildir
from tests.support.seasons import run_worker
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
    club, languages = Club(app), expected.get("languages", {})
    check_key(store)
    check_verifies(store)
    for token, answers in expected["answers"].items():
        for path, answer in answers.items():
            assert as_much_as(Member(club, token=token).get(path).ok, answer) == answer, path
    with store.read() as tx:
        owner = tx.execute(select(webhooks.c.player_id)).scalar_one()
        assert secret_of(tx, webhook_of(tx, owner)) == expected["webhook_secret"]
        assert dict(tx.execute(select(PlayerRow.name, PlayerRow.language)).all()).items() >= languages.items()
        assert set(tx.execute(select(NoticeRow.id)).scalars()) >= set(expected.get("notices", ()))
    assert club.stranger.get(expected["link"]).status == 200

    ann, game = Member(club, token=next(iter(expected["answers"]))), expected["game_with_order"]
    receive(store, f"From: cy@example.org\nTo: {expected['reply_to']}\n\npass\n".encode())
    assert ann.act(game, "pass").ok["deal"]["parcel"] == ["JS", "QC", "AC"]
    if "club" in expected:
        club.store = store
        check_queued_mail_goes(store)
        check_club_goes_on(club, expected)
    check_verifies(store)
    store.engine.dispose()


def check_verifies(store):
    for verify in (audit.verify, season_audit.verify):
        assert {verify(store, game_id) for game_id in audit.game_ids(store)} == {None}
    assert list(verify_ratings(store)) == []


def check_queued_mail_goes(store):
    mail_courier(store).send_due()
    assert len(read_maildir(store.settings.maildir, "eve@example.org")) == 1


def check_club_goes_on(club, expected):
    ann, *_ = trio = [Member(club, token=token) for token in expected["answers"]]
    for number in range(2):
        (game,) = ann.get(expected["running_season"]).ok["rounds"][number]["games"]
        club.play_out(trio, game["id"])
        run_worker(club)
    season = ann.get(expected["running_season"]).ok
    assert (season["status"], sum(it["points"] for it in season["standings"])) == ("finished", 6)

    receive(club.store, f"From: di@example.org\nTo: {expected['invitation_reply_to']}\n\nyes\n".encode())
    assert len(ann.get(expected["club"]).ok["members"]) == 4


@FORMATS
def test_a_sqlite_file_opens_whole_and_plays_on(folder, tmp_path):
    (tmp_path / "parcellus.sqlite3").write_bytes(gzip.decompress((folder / "parcellus.sqlite3.gz").read_bytes()))
    check_whole(folder, {"PARCELLUS_DATA_DIR": str(tmp_path)})


@FORMATS
def test_a_backup_restores_whole_and_plays_on(folder, tmp_path, database):
    assert Server(tmp_path / "data", **database).run("restore", folder / "backup").returncode == 0
    check_whole(folder, {"PARCELLUS_DATA_DIR": str(tmp_path / "data"), **database})
