"""The ledger is only worth keeping if it can catch the server out."""

import sqlite3
from contextlib import closing

import pytest

from tests.faults.ledger import Ledger
from tests.support.club import Club


def move(ledger, member, game_id):
    action = member.turn(game_id)["actions"][0]
    assert member.send(game_id, action).ok
    ledger.acknowledge(game_id, 0, action)


def test_a_server_that_forgets_an_acknowledged_move_is_caught(server):
    ann, ledger = Club(url=server.url).join("ann"), Ledger()
    game_id = ann.start("house:easy", "house:easy")
    move(ledger, ann, game_id)
    file = server.data_dir / "parcellus.sqlite3"
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as earlier:
        live.backup(earlier)
        move(ledger, ann, game_id)
        ledger.check_moves(game_id, 0, ann.events(game_id))
        earlier.backup(live)

    assert server.run("verify").returncode == 0, "the database agrees with itself, so only the ledger can tell"
    with pytest.raises(AssertionError, match="has lost"):
        ledger.check_moves(game_id, 0, ann.events(game_id))


def test_a_move_that_is_logged_twice_is_caught():
    ledger, passed = Ledger(), {"type": "passed", "seat": 0}
    ledger.acknowledge("game", 0, {"type": "pass", "turn": "game-0-0"})
    ledger.check_moves("game", 0, [{"seq": 1, **passed}])
    with pytest.raises(AssertionError, match="has doubled"):
        ledger.check_moves("game", 0, [{"seq": 1, **passed}, {"seq": 2, **passed}])
