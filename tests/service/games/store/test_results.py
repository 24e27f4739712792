"""A game's finish time and placings, which are written with its last event."""

import pytest
from sqlalchemy import select, text, update

from parcellus_service.games.store import audit
from parcellus_service.storage.migrate import upgrade
from tests.support.tables import games, seats


def result(club, game):
    with club.store.read() as tx:
        finished_at = tx.execute(select(games.c.finished_at).where(games.c.id == game)).scalar_one()
        rows = tx.execute(select(seats.c.place, seats.c.score).where(seats.c.game_id == game).order_by(seats.c.seat))
        return finished_at, [tuple(row) for row in rows]


def last_event_at(club, game):
    return club.log(game, "at")[-1].at


@pytest.fixture
def trio(club):
    return club.trio()


@pytest.fixture
def won(club, trio):
    """Seat 0 wins the first parcel, after seat 1 has resigned."""
    game = club.playing(trio, rules={"target": 1})
    assert trio[1].act(game, "pass").ok and trio[1].send(game, {"type": "resign"}).ok
    club.clock.advance(hours=1)
    assert trio[2].act(game, "pass").ok and trio[0].act(game, "pass").ok["winner"] == 0
    return game


@pytest.fixture
def called_off(trio):
    return trio[0].post(f"/v1/games/{trio[0].start('open', 'open')}/cancel").ok["id"]


def test_a_game_has_a_result_once_it_is_over(club, trio, won, called_off):
    assert result(club, won) == (last_event_at(club, won), [(1, 1), (3, 0), (2, 0)])
    assert result(club, called_off) == (last_event_at(club, called_off), [(None, None)] * 3)
    assert result(club, club.playing(trio)) == (None, [(None, None)] * 3)


@pytest.mark.parametrize("damage", [update(games).values(finished_at=None), update(seats).values(place=1)])
def test_verify_notices_a_wrong_result_and_rebuild_mends_it(club, won, damage):
    right = result(club, won)
    with club.store.write() as tx:
        tx.execute(damage)
    assert "differs from its log" in audit.verify(club.store, won)
    audit.rebuild(club.store, won)
    assert (audit.verify(club.store, won), result(club, won)) == (None, right)


def test_games_from_before_results_get_theirs_even_beside_a_damaged_one(club, trio, won, called_off):
    playing, damaged = club.playing(trio), club.play_out(trio, trio[0].start("bo", "cy", rules={"target": 1}))["id"]
    right = {game: result(club, game) for game in (won, called_off, playing)}
    with club.store.write() as tx:
        for table, column in (("games", "finished_at"), ("seats", "place"), ("seats", "score")):
            tx.execute(text(f"ALTER TABLE {table} DROP COLUMN {column}"))
        tx.execute(update(games).where(games.c.id == damaged).values(snapshot="{"))
        tx.execute(text("UPDATE alembic_version SET version_num = '0005'"))
        upgrade(tx, "0006")
    assert {game: result(club, game) for game in right} == right
    assert result(club, damaged)[1] == [(None, None)] * 3
