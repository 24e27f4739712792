import secrets
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.support.club import Club


@pytest.fixture
def trio(shared_server):
    club = Club(url=shared_server.url)
    return [club.join(secrets.token_hex(4)) for _ in range(3)]


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as executor:
        yield executor


def still_waiting(poll):
    return not wait([poll], timeout=0.2).done


def test_a_poll_on_a_game_answers_as_soon_as_seq_is_past_after(trio, pool):
    ann, bo, cy = trio
    game_id = ann.club.playing(trio)
    seq = ann.game(game_id)["seq"]
    poll = pool.submit(ann.get, f"/v1/games/{game_id}?after={seq + 1}&wait=50")
    assert bo.act(game_id, "pass").ok
    assert still_waiting(poll)
    assert cy.act(game_id, "pass").ok
    assert poll.result(10).ok["seq"] == seq + 2
    assert pool.submit(ann.get, f"/v1/games/{game_id}?after={seq}&wait=50").result(10).ok["seq"] == seq + 2


def test_a_poll_on_my_turns_wakes_for_my_turn_and_no_other(trio, pool):
    ann, bo, cy = trio
    game_id = ann.club.playing(trio)
    poll = pool.submit(ann.get, "/v1/turns?wait=50")
    assert bo.act(game_id, "pass").ok
    assert still_waiting(poll)
    assert cy.act(game_id, "pass").ok
    assert poll.result(10).ok == pool.submit(ann.get, "/v1/turns?wait=50").result(10).ok
    assert poll.result().ok == {"games": [ann.game(game_id)]}


def test_an_invitation_wakes_a_poll(trio, pool):
    ann, bo, _ = trio
    assert bo.patch("/v1/me", {"auto_accept": False}).ok
    poll = pool.submit(bo.get, "/v1/turns?wait=50")
    assert still_waiting(poll)
    ann.start(bo.name, "house:easy")
    assert [game["status"] for game in poll.result(10).ok["games"]] == ["waiting"]


def test_when_the_wait_is_up_the_answer_is_how_things_stand(trio):
    ann = trio[0]
    game_id = ann.club.playing(trio)
    assert ann.get(f"/v1/games/{game_id}?after=99&wait=0.05").ok == ann.game(game_id)
    assert ann.get("/v1/turns?wait=0.05").ok == ann.get("/v1/turns").ok == {"games": []}
