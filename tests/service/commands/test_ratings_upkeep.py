import pytest
from sqlalchemy import text

from parcellus_service.settings import load_settings
from parcellus_service.storage.backup import write_backup
from tests.support.club import Clock, Club, Member
from tests.support.ratings import board, lost_to_house
from tests.support.reuse import quick_app


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_the_hosts_commands_check_mend_and_unlist_ratings(club, command):
    ann, bo, _ = club.trio()
    lost_to_house(ann)
    before = board(bo)
    with club.store.write() as tx:
        tx.execute(text("DELETE FROM ratings"))
    found = command("verify")
    assert (found.exit_code, "The ratings have 2 faults." in found.output) == (1, True)
    assert command("rebuild").exit_code == command("block", "ann").exit_code == command("verify").exit_code == 0
    assert (len(board(bo)), bo.get("/v1/players/ann").status) == (4, 404)
    assert command("unblock", "ann").exit_code == 0 and board(bo) == before


@pytest.mark.slow
def test_a_backup_keeps_the_ratings(command, open_club, tmp_path):
    clock = Clock()
    source = Club(*quick_app(load_settings({"PARCELLUS_DATA_DIR": str(tmp_path / "source")}), clock), clock)
    ann = source.join("ann")
    lost_to_house(ann)
    with (tmp_path / "backup").open("wb") as file:
        write_backup(source.store, file, lambda *_: None)
    assert command("restore", str(tmp_path / "backup"), "--nothing-lost").exit_code == command("verify").exit_code == 0
    assert board(Member(open_club(), token=ann.token)) == board(ann)
    source.store.engine.dispose()
