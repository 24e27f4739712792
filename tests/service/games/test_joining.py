"""A guest logs in, and brings their games along."""

import pytest
from sqlalchemy import delete

from parcellus_service.games import joining
from parcellus_service.games.store import audit
from tests.support.club import Member
from tests.support.tables import seats

ADDRESS = "hal@example.org"


@pytest.fixture
def hal(club):
    return club.join("hal", "human", ADDRESS)


@pytest.fixture
def guest(club):
    return club.join("guest", "human")


def login_code(club):
    assert club.stranger.post("/v1/logins", {"email": ADDRESS}).ok
    return club.code_for(ADDRESS)


def join(member, code=None):
    return member.post("/v1/tokens", {"code": code or login_code(member.club), "join": True})


def test_the_games_change_hands_and_the_log_does_not(club, hal, guest):
    bo, spare = club.join("bo"), Member(club, token=guest.post("/v1/me/tokens", {}).ok["token"])
    over = club.play_out([guest], guest.start("house:easy", "house:easy", rules={"target": 1}))["id"]
    playing, invited = guest.start("bo", "house:easy", note="Hello"), bo.start("guest", "house:easy")
    games = [invited, playing, over]
    logs, hand = [club.log(game_id) for game_id in games], guest.game(playing)["you"]["hand"]
    code = login_code(club)
    assert club.stranger.post("/v1/logins/check", {"code": code}).ok["name"] == "hal"

    me = join(guest, code).ok["player"]
    assert [game["id"] for game in hal.get("/v1/games").ok["games"]] == games
    assert [club.log(game_id) for game_id in games] == logs
    assert (hal.game(playing)["you"]["hand"], bo.game(playing)["seats"][0]["player"]) == (hand, me["id"])
    assert guest.get("/v1/me").status == spare.get("/v1/me").status == 401
    assert sorted(notice.game_id for notice in club.notices() if notice.game_id) == sorted([invited, playing])
    assert hal.delete(f"/v1/games/{playing}/messages/1").status == 204
    assert hal.act(invited, "accept").ok and hal.post(f"/v1/games/{over}/rematch").ok
    assert club.join("guest")

    assert [audit.verify(club.store, game_id) for game_id in games] == [None] * 3
    with club.store.write() as tx:
        tx.execute(delete(seats).where(seats.c.game_id == playing))
    audit.rebuild(club.store, playing)
    assert hal.game(playing)["you"]["hand"] == hand


def test_while_both_sit_in_one_game_nothing_is_joined_or_lost(club, hal, guest):
    both = guest.start("hal", "house:easy", rules={"target": 1})
    assert hal.act(both, "accept").ok
    other, code = guest.start("open", "open"), login_code(club)
    before, refused = club.stored(), join(guest, code)
    assert (refused.refusal, both in refused.json["detail"]) == ((409, "already_seated"), True)
    assert club.stored() == before

    club.play_out([hal, guest], both)
    assert join(guest, code).ok
    assert [game["id"] for game in hal.get("/v1/games").ok["games"]] == [other, both]
    assert [seat["name"] for seat in hal.game(both)["seats"]] == ["guest", "hal", "house:easy"]
    assert audit.verify(club.store, both) is None
    assert hal.delete("/v1/me").status == 204
    assert "'guest'" not in str(club.stored()["players"])


def test_only_a_guest_with_a_token_joins_and_only_when_asked_to(club, hal, guest, monkeypatch):
    game_id, code = guest.start("open", "open"), login_code(club)
    assert join(club.stranger, code).status == 401
    assert join(club.join("bo", email="bo@example.org"), code).refusal == (422, "invalid")
    assert guest.post("/v1/tokens", {"code": code}).ok and guest.game(game_id)
    assert join(hal).ok and hal.get("/v1/me").ok
    monkeypatch.setattr(joining, "JOINS_A_DAY", 1)
    assert [join(member).status for member in (guest, club.join("another"))] == [201, 429]


def test_mutes_come_along_both_ways(club, hal, guest):
    bo, cy = club.join("bo"), club.join("cy")
    for member, name in ((bo, "guest"), (cy, "guest"), (cy, "hal"), (guest, "bo"), (guest, "hal"), (hal, "guest")):
        assert member.call("PUT", f"/v1/me/mutes/{name}").status == 204
    assert join(guest).ok
    muted = [[it["name"] for it in member.get("/v1/me/mutes").ok["mutes"]] for member in (bo, cy, hal)]
    assert muted == [["hal"], ["hal"], ["bo"]]


@pytest.mark.parametrize("declining", ["hal", "guest"])
def test_a_seat_that_was_turned_down_does_not_stand_in_the_way(club, hal, guest, declining):
    game_id = club.join("bo").start("hal", "guest", on_decline="reopen")
    for member in (hal, guest):
        assert member.act(game_id, "decline" if member.name == declining else "accept").ok
    assert join(guest).ok
    assert hal.game(game_id)["you"]["seat"] == (2 if declining == "hal" else 1)
    assert audit.verify(club.store, game_id) is None


def test_a_placeholder_gives_way_to_the_guests_name(club, guest, post, reply):
    club.join("bo", email="bo@example.org").start(ADDRESS, "open")
    assert "for now you are Player" in reply(post(ADDRESS)[0], "sure")[0].text
    assert join(guest).ok["player"]["name"] == "guest"
