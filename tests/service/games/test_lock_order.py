"""Two requests, of which the second starts while the first holds its locks. Only PostgreSQL lets them overlap."""

from functools import partial

import pytest

from parcellus_service.games import account_changes, joining
from parcellus_service.games.chores import leaving, taking_over, turns
from parcellus_service.games.setup import accepting, creation, mending
from parcellus_service.mail.replies.handler import Receipt, receive
from tests.support.mailbox import reply_to

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)
JO, NEW = "jo@example.net", "new@example.net"


@pytest.fixture
def ann(club):
    return club.join("ann", email="ann@example.org")


@pytest.fixture
def jo(club):
    return club.join("jo", "human", JO)


def joining_jo(club, guest):
    assert club.stranger.post("/v1/logins", {"email": JO}).ok
    return partial(guest.post, "/v1/tokens", {"code": club.code_for(JO), "join": True})


def test_joining_a_player_while_a_rematch_is_joined(club, jo, overlap):
    guest, bo, _ = club.trio(kind="human")
    old = guest.start("bo", "cy", title="Friday")
    assert guest.post(f"/v1/games/{old}/cancel").ok and guest.post(f"/v1/games/{old}/rematch").ok
    rematch = partial(bo.post, f"/v1/games/{old}/rematch")
    assert overlap(joining_jo(club, guest), taking_over, "game_topic", rematch) == (201, 201)


def test_confirming_an_address_while_a_game_is_called_off(club, ann, jo, overlap):
    cancel = partial(ann.post, f"/v1/games/{ann.start('jo', 'open')}/cancel")
    assert jo.patch("/v1/me", {"email": NEW}).ok
    confirm = partial(jo.post, "/v1/me/email/confirm", {"code": club.code_for(NEW)})
    assert overlap(confirm, account_changes, "ask_for", cancel) == (200, 200)


@pytest.mark.parametrize("typed", ["jo", JO])
@pytest.mark.parametrize("route", ["create", "fill"])
def test_an_invitation_that_is_ahead_of_leaving_is_declined(club, ann, jo, overlap, route, typed):
    if route == "create":
        invite = partial(ann.post, "/v1/games", {"opponents": [typed, "open"]}), creation, "save_new"
    else:
        invite = partial(ann.fill, ann.start("open", "open"), 1, typed), mending, "save"
    assert overlap(*invite, partial(jo.delete, "/v1/me")) in [(200, 204), (201, 204)]
    assert [game["status"] for game in ann.get("/v1/games").ok["games"]] == ["abandoned"]
    assert JO not in str(club.stored())


def test_a_rematch_that_is_ahead_of_leaving_is_declined(club, ann, jo, overlap):
    old = ann.start("jo", "house:easy")
    assert ann.post(f"/v1/games/{old}/cancel").ok
    rematch = partial(ann.post, f"/v1/games/{old}/rematch")
    assert overlap(rematch, creation, "save_new", partial(jo.delete, "/v1/me")) == (201, 204)
    assert [game["status"] for game in ann.get("/v1/games").ok["games"]] == ["abandoned"] * 2


def test_a_seat_that_is_taken_ahead_of_leaving_is_given_up(club, ann, jo, overlap):
    game_id = ann.start("open", "house:easy")
    join = partial(jo.post, f"/v1/games/{game_id}/join")
    assert overlap(join, accepting, "save", partial(jo.delete, "/v1/me")) == (200, 204)
    assert ann.game(game_id)["seats"][1]["stand_in"]


@pytest.mark.parametrize(
    ("who", "method", "path", "body", "status"),
    [
        ("ann", "POST", "/v1/games", {"opponents": ["jo", "open"]}, 422),
        ("ann", "PUT", "/v1/me/mutes/jo", None, 404),
        ("ann", "POST", "/v1/logins", {"email": JO}, 202),
        ("jo", "PATCH", "/v1/me", {"email": JO, "name": "jo"}, 401),
        ("jo", "POST", "/v1/me/tokens", {}, 401),
    ],
)
def test_nothing_is_stored_behind_leaving(club, ann, jo, overlap, who, method, path, body, status):
    late = partial({"ann": ann, "jo": jo}[who].call, method, path, body)
    assert overlap(partial(jo.delete, "/v1/me"), account_changes, "ask_for", late) == (204, status)
    stored = club.stored()
    assert (JO in str(stored), "'jo'" in str(stored)) == (False, False)
    assert (len(stored["tokens"]), stored["seats"], stored["mutes"]) == (1, [], [])


def test_no_seat_goes_to_a_guest_who_is_joining_a_player(club, ann, jo, overlap):
    invite = partial(ann.post, "/v1/games", {"opponents": ["guest", "open"]})
    assert overlap(joining_jo(club, club.join("guest")), joining, "retire", invite) == (201, 422)


def test_a_seat_that_is_ahead_of_joining_comes_along(club, ann, jo, overlap):
    join = joining_jo(club, club.join("guest"))
    invite = partial(ann.post, "/v1/games", {"opponents": ["guest", "open"]})
    assert overlap(invite, creation, "save_new", join) == (201, 201)
    assert len(jo.get("/v1/games").ok["games"]) == 1


@pytest.mark.parametrize("ahead", ["leaving", "away"])
def test_leaving_while_another_player_goes_away_by_mail(club, ann, jo, post, overlap, ahead):
    game_ids = [jo.start("ann", "house:easy", turn_seconds=seconds) for seconds in (90000, 80000, 70000)]
    mail = reply_to(post("ann@example.org")[-1], "away 9 days")
    leave, away = partial(jo.delete, "/v1/me"), partial(receive, club.store, mail)
    if ahead == "leaving":
        assert overlap(leave, leaving, "submit", away) == (204, Receipt.HANDLED)
    else:
        assert overlap(away, turns, "hold_clock", leave) == (Receipt.HANDLED, 204)
    assert all(ann.turn(game_id)["deadline"] > "2030-01-10" for game_id in game_ids)
