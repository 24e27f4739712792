import gzip

import pytest
from sqlalchemy import select

from parcellus_service.app import create_app
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.replies.handler import receive
from parcellus_service.settings import load_settings
from parcellus_service.storage import backup
from tests.support.club import Clock, Club, Member
from tests.support.live import MAIL_AT_ONCE, Server
from tests.support.mailbox import read_maildir, reply_to
from tests.support.reviews import ask, review_of
from tests.support.tables import metadata


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of a SQLite database with a little of everything, the club that it is from, and a turn's mail."""
    folder, clock = tmp_path_factory.mktemp("source"), Clock()
    source = Club(*create_app(load_settings({"PARCELLUS_DATA_DIR": str(folder), **MAIL_AT_ONCE}), clock), clock)
    trio = source.trio(mail=True)
    over = source.play_out(trio, source.playing(trio, rules={"target": 5}))["id"]
    review_of(trio[0], over)
    assert ask(trio[1], over).status == 202
    game = source.playing(trio, title="Ours", note="Hello")
    assert trio[0].post(f"/v1/games/{game}/share").ok
    trio[2].call("PUT", "/v1/me/mutes/ann")
    mail_courier(source.store).send_due()
    with (folder / "backup").open("wb") as file:
        backup.write_backup(source.store, file, lambda *_: None)
    yield folder / "backup", source, trio[1], game, read_maildir(folder / "mail")[-1]
    source.store.engine.dispose()


def lasting(club):
    """Without what a restore itself writes."""
    marks = {"restore_marks", "restored"}
    with club.store.read() as tx:
        return {
            name: sorted(map(str, tx.execute(select(*(it for it in table.c if it.name not in marks)))))
            for name, table in metadata.tables.items()
            if name not in ("heartbeat", "installation", "wakeups", "restore_marks")
        }


@pytest.mark.slow
def test_a_restored_database_has_every_row_and_tokens_links_and_replies_still_work(
    saved, command, open_club, monkeypatch, tmp_path
):
    file, source, bo, game, mail = saved
    monkeypatch.setattr(backup, "_BATCH", 7)
    assert command("restore", str(file), "--nothing-lost").exit_code == command("verify").exit_code == 0
    club = open_club()
    assert lasting(club) == lasting(source)
    assert club.store.settings.secret_key == source.store.settings.secret_key
    assert club.stranger.get(mail.link[mail.link.index("/t/") :]).status == 200
    assert club.stranger.get("/v1/shared/" + bo.game(game)["watch_url"].rpartition("/")[2]).ok["id"] == game
    receive(club.store, reply_to(mail, "QC"))
    assert Member(club, token=bo.token).game(game)["deal"]["parcel"] == ["JS", "QC"]

    again = tmp_path / "again"
    assert command("backup", str(again)).exit_code == 0
    assert (backup.read_header(again).rows > 100, again.stat().st_mode & 0o077) == (True, 0)


def test_a_restore_tells_the_players_of_unfinished_games(saved, command, open_club):
    assert "Unfinished games: 1." in command("restore", str(saved[0])).output
    assert [(notice.game_id, notice.seat) for notice in open_club().notices("turn_restored")] == [(saved[3], 1)]


def without_line(data, number):
    lines = gzip.decompress(data).splitlines(keepends=True)
    del lines[number]
    return gzip.compress(b"".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "not a Parcellus backup"),
        (lambda data: b"SQLite format 3\0", "not a Parcellus backup"),
        (lambda data: data[:-3], "cut short"),
        (lambda data: data[:-6] + bytes([data[-6] ^ 1]) + data[-5:], "damaged"),
        (lambda data: data[:2000] + b"xx" + data[2002:], "Nothing was restored"),
        (lambda data: without_line(data, 20), "do not belong"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b'"revision":"0', b'"revision":"9')),
            "newer release",
        ),
    ],
)
def test_a_damaged_backup_is_refused_and_leaves_nothing_half_done(saved, command, tmp_path, spoil, said):
    (tmp_path / "spoilt").write_bytes(spoil(saved[0].read_bytes()))
    refused = command("restore", str(tmp_path / "spoilt"))
    assert (refused.exit_code, said in refused.output) == (1, True), refused.output
    assert command("restore", str(saved[0])).exit_code == 0


def test_a_database_with_players_is_not_restored_over(saved, club, command):
    club.join("ann")
    before = club.stored()
    refused = command("restore", str(saved[0]))
    assert (refused.exit_code, "in use" in refused.output, club.stored()) == (1, True, before)


def test_an_empty_database_is_refused_only_while_a_server_runs_on_it(saved, any_server):
    assert "is already using" in (said := any_server.run("restore", str(saved[0])).stderr) or "is using" in said
    any_server.stop()
    assert any_server.run("restore", str(saved[0])).returncode == 0
    assert Member(Club(url=any_server.start().url), token=saved[2].token).turn(saved[3])


def test_a_backup_does_not_overwrite_what_is_no_backup(club, command):
    key = club.store.settings.data_dir / "secret_key"
    assert (command("backup", str(key)).exit_code, key.read_bytes()) == (1, club.store.settings.secret_key)
    assert "Cannot write" in command("backup", "/no/such/folder/backup").output


def test_a_backup_made_while_games_go_on_is_of_one_moment(club, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_BATCH", 5)
    ann = club.join("ann")
    game = ann.start("house:easy", "house:easy", rules={"target": 500})
    seq = ann.game(game)["seq"]
    with (tmp_path / "backup").open("wb") as file:
        backup.write_backup(club.store, file, lambda *_: ann.send(game, ann.turn(game)["actions"][0]).ok)
    assert ann.game(game)["seq"] > seq
    copy = Server(tmp_path / "copy")
    assert copy.run("restore", str(tmp_path / "backup")).returncode == copy.run("verify").returncode == 0
    with copy:
        assert Member(Club(url=copy.url), token=ann.token).game(game)["seq"] == seq
