from contextlib import nullcontext

import pytest

from parcellus_service.settings import load_settings
from parcellus_service.storage import backup
from tests.service.commands.test_backups import lasting
from tests.support.club import Clock, Club
from tests.support.databases import scratch_postgres
from tests.support.ratings import TERMS, board
from tests.support.reuse import quick_app
from tests.support.seasons import League


@pytest.fixture
def source(database, tmp_path):
    """On the other kind of database."""
    with nullcontext() if database else scratch_postgres() as url:
        environ = {"PARCELLUS_DATA_DIR": str(tmp_path / "source"), **({"PARCELLUS_DATABASE_URL": url} if url else {})}
        club = Club(*quick_app(load_settings(environ), clock := Clock()), clock)
        yield club
        club.store.engine.dispose()


@pytest.mark.slow
def test_a_season_goes_on_in_the_other_kind_of_database(source, command, open_club, tmp_path):
    league = League(source, ["ann", "bo", "cy"])
    league.start(**TERMS, rounds=3)
    league.play(*league.games())
    league.after_work()
    # The worker has yet to hear that this round is over.
    league.play(*league.games())
    before = league.season(), board(league.organiser)
    with (file := tmp_path / "backup").open("wb") as opened:
        backup.write_backup(source.store, opened, lambda *_: None)

    assert command("restore", str(file), "--nothing-lost").exit_code == 0
    league.server = club = open_club()
    club.clock.now = source.clock.now
    for member in league.members.values():
        member.club = club
    assert lasting(club) == lasting(source)
    assert (league.season(), board(league.organiser)) == before

    assert league.after_work()["round"] == 3
    league.play(*league.games())
    season = league.after_work()
    assert (season["status"], sum(it["points"] for it in season["standings"])) == ("finished", 9)
    assert [it["games"] for it in board(league.organiser) if it["name"] in league.members] == [3] * 3
    verified = command("verify")
    assert (verified.exit_code, verified.output) == (0, "Verified 3 games: none at fault.\n")
