import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from parcellus_service.settings import CannotStart
from tests.support.tables import metadata


def test_the_migrations_make_the_tables_that_the_code_expects(club):
    with club.store.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), metadata) == []


def test_starting_again_keeps_the_data(open_club):
    ann = open_club().join("ann")
    game_id = ann.start("house:easy", "house:easy")
    before = ann.events(game_id), ann.turn(game_id)["actions"]
    ann.club = open_club()
    assert (ann.events(game_id), ann.turn(game_id)["actions"]) == before


def test_a_database_from_a_newer_release_is_refused(club, open_club):
    with club.store.write() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CannotStart, match="newer release"):
        open_club()
