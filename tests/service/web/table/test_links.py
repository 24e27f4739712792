import pytest

from parcellus_service.games.seat_tokens import token_for
from tests.service.web.guest import Guest, led_to
from tests.service.web.seats import link_of

PATHS = ("", "/move", "/live", "/rules", "/replay")


@pytest.fixture
def trio(club):
    return club.trio(mail=True)


@pytest.fixture
def game_id(club, trio):
    return club.playing(trio)


@pytest.fixture
def link(club, game_id):
    return link_of(club, game_id, 1, "bo@example.org")


def post(club, link, **fields):
    return club.app.test_client().post(f"{link}/move", data=fields, follow_redirects=True)


def test_get_changes_nothing_and_sets_no_cookie(club, trio, game_id, link):
    before, client = club.stored(), club.app.test_client()
    client.set_cookie("parcellus", trio[0].token)
    for path in PATHS:
        answer = client.get(link + path, query_string={"do": "pass", "turn": trio[1].turn(game_id)["id"]})
        assert answer.status_code in (200, 303, 409)
        assert "Set-Cookie" not in answer.headers
        assert (answer.headers["Referrer-Policy"], answer.headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert club.stored() == before


@pytest.mark.parametrize("call", [("DELETE", "/v1/me/links"), ("PATCH", "/v1/me", {"email": "other@example.org"})])
def test_a_link_dies_when_revoked_or_when_the_address_changes(club, trio, game_id, link, call):
    assert club.stranger.get(link).status == 200
    assert trio[1].call(*call).status < 300
    if call[0] == "PATCH":
        assert club.stranger.get(link).status == 200
        assert trio[1].post("/v1/me/email/confirm", {"code": club.code_for("other@example.org")}).ok
    for path in PATHS:
        answer = club.stranger.get(link + path)
        assert answer.status == 404
        assert "newest mail" in answer.text
    turn = trio[1].turn(game_id)["id"]
    assert post(club, link, do="pass", turn=turn).status_code == 404
    assert trio[1].turn(game_id)["id"] == turn


def test_a_reply_token_or_a_games_id_is_no_link(club, game_id):
    with club.store.write() as tx:
        token = token_for(tx, game_id, 1, None, "bo@example.org")
    assert [club.stranger.get(f"/t/{key}").status for key in (token, game_id, "ü")] == [404] * 3


@pytest.mark.slow
def test_a_link_gives_one_seat_in_one_game(club, trio, game_id, link):
    elsewhere = trio[1].turn(club.playing(trio))["id"]
    assert post(club, link, do="pass", turn=elsewhere).status_code == 409
    assert post(club, link, do="pass", turn=trio[1].turn(game_id)["id"]).status_code == 200
    assert post(club, link, do="pass", turn=trio[2].turn(game_id)["id"]).status_code == 409
    club.play_out(trio, game_id)
    answer = post(club, link, do="rematch")
    assert "Its mail has a link of its own" in answer.text
    assert answer.request.path == link
    assert club.stranger.get(f"/games/{trio[1].game(game_id)['rematch']}").status == 401


def test_a_newcomer_is_made_a_player_only_with_a_good_name(club, trio):
    game_id = trio[0].start("new@example.org", "bo")
    link = link_of(club, game_id, 1, "new@example.org")
    turn = club.stranger.get(link).text.partition('data-turn="')[2].partition('"')[0]
    before = club.stored()
    for name, why in (("", "1 to 32"), ("<i>", "may hold letters"), ("ANN", "is taken")):
        assert why in post(club, link, do="accept", turn=turn, name=name).text
    assert club.stored() == before
    for name in ("Dee Dee", "Twice"):
        assert post(club, link, do="accept", turn=turn, name=name).status_code == 200
    assert trio[0].game(game_id)["seats"][1]["name"] == "Dee Dee"


def test_a_link_cannot_rename_a_player(club, trio):
    dee = club.join("dee", kind="human", email="dee@example.org")
    game_id = trio[0].start("dee@example.org", "bo")
    post(club, link_of(club, game_id, 1, "dee@example.org"), do="accept", turn=dee.turn(game_id)["id"], name="Eve")
    assert trio[0].game(game_id)["seats"][1]["name"] == "dee"


def test_a_guest_who_takes_an_invitation_is_offered_its_address_and_led_on_by_its_link(club, trio):
    game_id, dan = trio[0].start("dan@example.net", "open"), Guest(club, club.join("Dan"))
    link = link_of(club, game_id, 1, "dan@example.net")
    assert ("d…@example.net" in dan.read(link), "dan@" in dan.read(link)) == (True, False)
    assert "You have your seat" in dan.read(dan.send(link, do="accept_as_visitor").location)
    assert (dan.me["email"], dan.me["email_confirmed"]) == ("dan@example.net", False)
    assert led_to(dan.client.get(link)) == f"/games/{game_id}"
    assert "no longer has a seat" in Guest(club).read(link)


def test_an_invitation_says_whom_it_seats(club, trio):
    link = link_of(club, trio[0].start("bo@example.org", "open"), 1, "bo@example.org")
    assert "Take my seat as <bdi>bo</bdi>" in Guest(club).read(link)


def test_the_address_of_a_table_with_an_open_seat_leads_to_the_lobby(club, trio):
    tables = [trio[0].start("bo", other) for other in ("open", "invite:link")]
    answers = [Guest(club, trio[2]).client.get(f"/games/{game_id}") for game_id in tables]
    assert (led_to(answers[0]), answers[1].status_code) == ("/lobby", 404)
