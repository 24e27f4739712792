from dataclasses import replace

import pytest

from parcellus_engine.rules.view import legal_actions, view
from parcellus_service.games.play.house_moves import make_house_moves
from parcellus_service.games.play.house_queue import LEASE
from parcellus_service.games.store import audit
from parcellus_service.games.thinking.thinker import Thinker
from tests.engine.rules.situations import dealt
from tests.support.club import Club
from tests.support.live import eventually
from tests.support.reviews import ThinkerAtHand, ask


def test_the_thinker_recovers_when_its_process_dies():
    thinker, seen = Thinker(), view(dealt(), 0)
    assert thinker.choose("hard", seen, []) in legal_actions(seen)
    thinker._process.kill()
    with pytest.raises(OSError, match="ended"):
        thinker.choose("hard", seen, [])
    assert thinker.choose("hard", seen, []) in legal_actions(seen)
    thinker.close()


def test_a_question_that_fails_is_told_by_its_place_and_quotes_no_card():
    seen = replace(view(dealt(), 0), hand=("ZZ",) * 6)
    with pytest.raises(OSError, match=r"met \w+ at \w+\.py:\d+") as raised:
        ThinkerAtHand().choose("master", seen, [])
    assert "ZZ" not in str(raised.value)


def test_each_seat_is_thought_about_at_its_own_level_and_a_rematch_keeps_it(club):
    ann, thinker = club.join("ann"), ThinkerAtHand()
    game = ann.start("house:master", "open")
    assert ann.fill(game, 2, "house:hard").ok["to_act"] == [0, 1, 2]
    make_house_moves(club.store, thinker.choose)
    assert {(it["seen"]["seat"], it["level"]) for it in thinker.asked} == {(1, "master"), (2, "hard")}
    assert ann.send(game, {"type": "resign"}).ok
    names = {seat["name"] for seat in ann.post(f"/v1/games/{game}/rematch").ok["seats"]}
    assert names == {"ann", "house:master", "house:hard"}


def test_a_turn_that_was_taken_up_and_dropped_is_taken_up_again(club):
    ann = club.join("ann")
    game = ann.start("house:hard", "house:easy")

    def die(level, seen, events):
        raise SystemExit

    def fail(level, seen, events):
        raise OSError

    with pytest.raises(SystemExit):
        make_house_moves(club.store, die)
    assert make_house_moves(club.store, die) > club.clock.now
    audit.rebuild(club.store, game)
    club.clock.now += LEASE
    assert make_house_moves(club.store, fail) is None
    assert (ann.game(game)["to_act"], audit.verify(club.store, game)) == ([0], None)


def test_the_house_plays_on_through_a_restart_of_the_server_and_gives_hints_and_a_review(any_server):
    ann = Club(url=any_server.url).join("ann")
    game = ann.start("house:hard", "house:master", rules={"target": 6})
    any_server.kill()
    any_server.start()
    while (now := ann.game(game))["status"] != "finished":
        if now["you"]["turn"]:
            assert ann.send(game, ann.get(f"/v1/games/{game}/hint").ok["action"]).ok
        else:
            assert ann.get(f"/v1/games/{game}?after={now['seq']}&wait=9").ok
    assert eventually(lambda: ask(ann, game).ok.get("decisions"))[0]["chosen"]["type"] == "give"
    assert any_server.faults == []
