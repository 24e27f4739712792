from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.operations import Operations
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


def test_old_rematches_of_a_lobby_game_are_known_to_have_strangers(club):
    ann, _bo, cy = trio = club.trio()
    rematches = []
    for third in ("cy", "open"):
        game_id = ann.start("bo", third, rules={"target": 1})
        cy.post(f"/v1/games/{game_id}/join")
        for _ in range(2):
            club.play_out(trio, game_id)
            rematches.append(game_id := ann.post(f"/v1/games/{game_id}/rematch").ok["id"])
    migration = import_module("parcellus_migrations.versions.0008_talk_and_mail_for_people")
    with club.store.write() as tx, Operations.context(MigrationContext.configure(tx.connection)):
        tx.execute(text("UPDATE games SET met_in_lobby = false"))
        migration._mark_rematches_of_lobby_games()
        assert set(tx.execute(text("SELECT id FROM games WHERE met_in_lobby")).scalars()) == set(rematches[2:])


def test_old_games_are_shelved_as_new_ones_are(club):
    ann, bo, _ = trio = club.trio()
    club.play_out(trio, club.playing(trio, rules={"target": 1}))
    assert ann.post(f"/v1/games/{ann.start('open', 'open')}/cancel").ok
    assert bo.send(ann.start("bo", "house:easy", turn_seconds=60), {"type": "resign"}).ok
    ann.start("bo", "open")
    club.wait(minutes=3)
    shelves = text("SELECT game_id, seat, shelf, shelved_at FROM seats WHERE player_id IS NOT NULL")
    migration = import_module("parcellus_migrations.versions.0009_mending_tables_and_keeping_accounts")
    with club.store.write() as tx, Operations.context(MigrationContext.configure(tx.connection)):
        before = set(tx.execute(shelves))
        for undo in (
            "DROP INDEX ix_seats_shelves",
            *(f"ALTER TABLE seats DROP {it}" for it in ("shelf", "shelved_at")),
        ):
            tx.execute(text(undo))
        migration._add_shelves()
        assert set(tx.execute(shelves)) == before
    assert {row.shelf for row in before} == {"running", "stalled", "played", "unplayed"}
