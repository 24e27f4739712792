from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from sqlalchemy import text

from parcellus_service.games import joining
from parcellus_service.games.chores.running import do_chores
from parcellus_service.games.store.card_table import lock_table
from parcellus_service.games.submit import submit
from parcellus_service.ratings import recording, recounting
from tests.support.live import eventually
from tests.support.ratings import HOUSE, board, dealt, faults, lost_to_house, rebuilding, resign

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
TABLES = ("ratings", "rating_changes", "rating_records")
EMPTYING = [f"DELETE FROM {table}" for table in TABLES]
ADDRESS = "hal@example.org"


def run(club, *statements):
    with club.store.write() as tx:
        for statement in statements:
            assert tx.execute(text(statement)).rowcount


def stored(club):
    return {name: rows for name, rows in club.stored().items() if name in TABLES}


def both_resign(ann, bo):
    game_id = dealt(ann, bo, "house:medium")
    return resign(bo, game_id) and resign(ann, game_id)


def survives_emptying(club):
    before = stored(club)
    assert faults(club) == []
    run(club, *EMPTYING)
    list(rebuilding(club))
    return stored(club) == before


def names(member):
    return [it["name"] for it in board(member) if it["player"]]


def login_code(club):
    assert club.stranger.post("/v1/logins", {"email": ADDRESS}).ok
    return club.code_for(ADDRESS)


@pytest.mark.slow
def test_verify_finds_damage_and_rebuild_mends_it(club, monkeypatch):
    monkeypatch.setattr(recounting, "GAMES_AT_ONCE", 2)
    ann, bo, _ = club.trio()
    _, middle, _ = lost_to_house(ann), both_resign(ann, bo)["id"], lost_to_house(bo)
    before = stored(club)
    for statement in (
        "UPDATE ratings SET mu = mu + 0.01",
        "UPDATE ratings SET board = NULL, player_id = NULL",
        "UPDATE rating_records SET behind = 7",
        "UPDATE rating_changes SET place = 1",
        "UPDATE rating_changes SET sigma = 1",
        "UPDATE seats SET rated_as = 'other'",
        f"DELETE FROM rating_changes WHERE game_id = '{middle}'",
        "DELETE FROM rating_changes WHERE seat = 1",
        "INSERT INTO ratings VALUES ('x', 'x', 'bot', 1, 1, 1, 1, 1)",
        "INSERT INTO rating_records VALUES ('x', 'y', 1, 1, 1)",
        "INSERT INTO rating_changes SELECT 'x', seat, serial, 0, line, 1, 1, 1, 1, 1 FROM rating_changes LIMIT 1",
    ):
        run(club, statement)
        assert faults(club), statement
        list(rebuilding(club))
        assert stored(club) == before, statement
    assert survives_emptying(club)
    run(club, "UPDATE ratings SET mu = mu + 1e-9")
    assert faults(club) == []


@on_sqlite
def test_rebuild_keeps_the_order_in_which_games_counted(club):
    ann = club.join("ann")
    first = lost_to_house(ann)["id"]
    club.clock.advance(seconds=-5)
    second = lost_to_house(ann)["id"]
    list(rebuilding(club))
    assert [it["game"] for it in ann.get("/v1/players/ann/ratings").ok["ratings"]] == [second, first]


@on_sqlite
@pytest.mark.slow
def test_games_may_end_while_the_ratings_are_made_again(club, monkeypatch):
    monkeypatch.setattr(recounting, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(recounting, "ROWS_AT_ONCE", 1)
    ann, bo, _ = club.trio()
    assert both_resign(ann, bo) and lost_to_house(bo)
    run(club, *EMPTYING)
    for step, _ in enumerate(rebuilding(club)):
        if step < 12 and step % 2:
            both_resign(ann, bo)
    assert (faults(club), ann.get("/v1/players/bo").ok["games"]) == ([], 8)


@pytest.mark.parametrize(("hals", "games"), [(0, 3), (1, 2)])
def test_a_guests_rating_goes_to_a_player_who_has_none(club, hals, games):
    hal, guest = club.join("hal", email=ADDRESS), club.join("guest")
    for member in [guest, guest, *[hal] * hals]:
        lost_to_house(member)
    running, guest_id, code = dealt(guest, *HOUSE), guest.get("/v1/me").ok["id"], login_code(club)
    with club.store.write() as tx:
        joining.log_in_and_join(tx, code, guest_id)
    # Its seat has not been handed over yet.
    with club.store.write() as tx:
        submit(tx, lock_table(tx, running), 0, "resign")
    while do_chores(club.store):
        pass
    assert (names(hal), len(hal.get("/v1/players/hal/ratings").ok["ratings"])) == (["hal"], games)
    assert survives_emptying(club)


def test_a_player_who_leaves_loses_their_games_and_is_not_listed(club):
    ann, bo, cy = club.trio()
    both_resign(ann, bo)
    before = cy.get("/v1/players/bo").ok
    assert dealt(ann, *HOUSE) and dealt(ann, *HOUSE) and ann.delete("/v1/me").status == 204
    assert (names(cy), cy.get("/v1/players/bo").ok, cy.get("/v1/players/house:easy").ok["games"]) == (["bo"], before, 2)
    assert survives_emptying(club)


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_games_that_end_at_once_on_two_nodes_both_count(club, open_club, monkeypatch):
    ann, together, lock = club.join("ann"), Barrier(2, timeout=20), recording.lock_ratings
    games = [(node.store, dealt(ann, *HOUSE)) for node in (club, open_club())]
    monkeypatch.setattr(recording, "lock_ratings", lambda tx: (together.wait(), lock(tx)))

    def end(store, game_id):
        with store.write() as tx:
            return submit(tx, lock_table(tx, game_id), 0, "resign").rating_changes[0]

    with ThreadPoolExecutor() as pool:
        first, second = sorted(pool.map(end, *zip(*games, strict=True)), key=lambda it: -it.before)
    assert (first.before, second.before, faults(club)) == (1500, first.after, [])


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_player_may_leave_just_as_their_game_is_counted(club, monkeypatch):
    ann, bo, cy = club.trio()
    game_id, line_of, leaving = dealt(ann, bo, "house:easy"), recording.line_of, []
    waiting = text("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()")

    def someone_waits():
        with club.store.read() as tx:
            return tx.execute(waiting).first()

    def once_bo_is_leaving(tx, player_id):
        monkeypatch.setattr(recording, "line_of", line_of)
        leaving.append(pool.submit(bo.delete, "/v1/me"))
        eventually(someone_waits)
        return line_of(tx, player_id)

    monkeypatch.setattr(recording, "line_of", once_bo_is_leaving)
    with ThreadPoolExecutor() as pool:
        assert resign(bo, game_id) and resign(ann, game_id)
    assert (leaving[0].result().status, names(cy), faults(club)) == (204, ["ann"], [])
