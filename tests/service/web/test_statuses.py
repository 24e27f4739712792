"""A refusal has one status, whether a page or the API meets it."""

import pytest

from tests.service.web.guest import Guest, reason
from tests.service.web.seats import Tab


@pytest.fixture
def database():
    return {}


def test_a_resigned_seat_cannot_return(club):
    trio = club.trio()
    bo = Tab(trio[1], club.playing(trio))
    bo.post(do="resign")
    assert bo.post(do="return").status_code == trio[1].send(bo.game_id, {"type": "return"}).status == 409


def test_only_the_creator_calls_a_game_off(club):
    ann, bo = club.join("ann"), club.join("bo")
    answer = Tab(bo, ann.start("bo", "open")).post(do="call_off")
    assert answer.status_code == 403
    assert "Only the player who started the game" in answer.text


def test_a_limit_at_the_table_says_when_to_try_again(open_club):
    club = open_club(PARCELLUS_RATE_LIMITS="on")
    trio = club.trio()
    ann = Tab(trio[0], club.playing(trio, rules={"target": 1}))
    club.play_out(trio, ann.game_id)
    while trio[0].post("/v1/games", {"opponents": ["open", "open"]}).status == 201:
        pass
    answer = ann.post(do="rematch")
    assert (answer.status_code, "Retry-After" in answer.headers) == (429, True)
    assert 'id="table"' in answer.text


def test_a_form_that_names_nothing_of_yours_is_not_found(club):
    ann = Guest(club, club.join("ann"))
    csrf = ann.form("/new")[1]["csrf"]
    assert ann.post(("/lobby", {"csrf": csrf}), game="none").status_code == 404
    assert ann.post(("/settings", {"csrf": csrf}), do="revoke", token="none").status_code == 404


def test_a_reason_beside_an_opponent_keeps_its_status(club):
    ann = Guest(club, club.join("ann"))
    answer = ann.send("/invite", friend1="bo@example.org", seat2="open")
    assert "we need yours too" in reason(answer, "email")
    assert answer.status_code == ann.api.post("/v1/games", {"opponents": ["bo@example.org", "open"]}).status == 403
