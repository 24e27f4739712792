"""A test on PostgreSQL finds nothing of the test that had its schema before."""

from contextlib import contextmanager

import pytest
from sqlalchemy import text

from parcellus_service.settings import load_settings
from tests.support.club import Clock, Club
from tests.support.databases import scratch_postgres
from tests.support.reuse import quick_app

pytestmark = pytest.mark.slow


@pytest.fixture
def next_club(tmp_path):
    @contextmanager
    def opened():
        with scratch_postgres() as url:
            settings = load_settings({"PARCELLUS_DATA_DIR": str(tmp_path), "PARCELLUS_DATABASE_URL": url})
            club = Club(*quick_app(settings, clock := Clock()), clock)
            yield club
            club.store.engine.dispose()

    return opened


def players_table(club):
    with club.store.read() as tx:
        return tx.execute(text("SELECT 'players'::regclass::oid")).scalar_one()


def test_the_tables_are_used_again_with_only_the_rows_of_a_new_database(next_club):
    with next_club() as club:
        table, key = players_table(club), club.stranger.get("/v1/push-key").ok
        club.playing(club.trio(mail=True))
    with next_club() as club:
        assert players_table(club) == table
        assert {name: len(rows) for name, rows in club.stored().items() if rows} == {"installation": 1, "heartbeat": 1}
        assert club.stranger.get("/v1/push-key").ok != key


@pytest.mark.parametrize("change", ["ANALYZE players", "ALTER TABLE players ALTER name DROP NOT NULL"])
def test_tables_that_have_changed_are_not(next_club, change):
    with next_club() as club:
        table = players_table(club)
        club.join("ann")
        with club.store.write() as tx:
            tx.execute(text(change))
    with next_club() as club:
        assert players_table(club) != table
