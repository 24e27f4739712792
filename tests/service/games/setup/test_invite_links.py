import pytest

from parcellus_service.games.setup import invite_links
from tests.support.club import Club
from tests.support.live import race

LINK, NO_SEAT = "invite:link", (409, "no_open_seat")


def names(game):
    return [seat["name"] for seat in game["seats"]]


def test_a_link_seats_whoever_has_it_and_nobody_else_can_find_the_seat(club):
    (ann, bo, cy), dee = club.trio(), club.join("dee")
    game_id = ann.start(LINK, LINK, title="Cards at spam.example.org")
    invite, before = ann.invite(game_id), club.stored()
    assert club.stranger.get(invite).ok["title"] == "Cards at"
    assert dee.get("/v1/lobby").ok["games"] == []
    assert dee.post(f"/v1/games/{game_id}/join").refusal == NO_SEAT
    assert ann.post(f"{invite}/join").refusal == (409, "already_seated")
    assert club.stored() == before
    assert invite.rpartition("/")[2] not in str(before)

    for _ in range(2):
        seen = bo.post(f"{invite}/join").ok
        assert (names(seen), seen["invite_url"]) == (["ann", "bo", None], None)
    assert cy.post(f"{invite}/join").ok["status"] == "playing"
    assert ann.game(game_id)["invite_url"] is None
    assert dee.post(f"{invite}/join").refusal == dee.get(invite).refusal == NO_SEAT
    assert bo.post(f"{invite}/join").ok["you"]["seat"] == 1


def test_a_false_link_is_not_found_and_a_sloppy_one_is_read(club):
    ann, bo, _ = club.trio()
    one, other = (ann.invite(ann.start(LINK, LINK)).rpartition("/")[2] for _ in range(2))
    for token in (one[:-1], one + "0", other[:10] + one[10:], one[:10] + "2" + one[11:], "é" * 31, "x"):
        assert bo.post(f"/v1/invites/{token}/join").refusal == (404, "not_found")
    assert bo.post(f"/v1/invites/{one.upper()}./join").ok


def test_a_link_ends_with_its_table_or_its_seat_and_a_new_one_differs(club):
    ann, bo, _ = club.trio()
    game_id = ann.start(LINK, "open")
    old = ann.invite(game_id)
    assert ann.fill(game_id, 1, LINK).ok["seq"] == 1
    assert ann.fill(game_id, 1, "open").ok["invite_url"] is None
    assert ann.fill(game_id, 2, LINK).ok
    assert bo.post(f"{old}/join").refusal == NO_SEAT
    new = ann.invite(game_id)
    club.wait(days=7, seconds=1)
    refused = bo.post(f"{new}/join")
    assert (refused.refusal, "is off" in refused.json["detail"]) == (NO_SEAT, True)


def test_someone_who_is_also_invited_takes_that_seat_and_leaves_the_links(club):
    ann, bo = club.join("ann"), club.join("bo", "human")
    game_id = ann.start(LINK, "bo")
    assert bo.post(f"{ann.invite(game_id)}/join").ok["you"]["seat"] == 2
    assert ann.game(game_id)["invite_url"]


def test_a_link_lets_a_few_newcomers_into_a_private_server_while_it_has_a_seat(open_club, monkeypatch):
    monkeypatch.setattr(invite_links, "NEWCOMERS_A_DAY", 2)
    ann, club = open_club().join("ann"), open_club(PARCELLUS_SIGNUP_CODE="sesame")
    games = [ann.start(LINK, "house:easy") for _ in range(2)]
    first, second = (ann.game(game_id)["invite_url"] for game_id in games)

    def sign_up(name, code):
        return club.stranger.post("/v1/players", {"name": name, "signup_code": code})

    assert sign_up("bo", first[:-1]).refusal == (403, "signup_code_needed")
    assert sign_up("ann", first).refusal == (409, "name_taken")
    assert sign_up("bo", first.rpartition("/")[2]).ok
    assert ann.fill(games[0], 1, "house:easy").ok
    assert sign_up("cy", first).refusal == (403, "signup_code_needed")
    assert sign_up("cy", second).ok
    assert sign_up("dee", second).refusal == (429, "rate_limited")
    club.clock.advance(days=1)
    assert sign_up("dee", second).ok


@pytest.mark.slow
def test_of_those_who_race_for_a_seat_one_gets_it_and_the_link_is_not_logged(any_server):
    club = Club(url=any_server.url)
    ann, *others = (club.join(f"p{number}") for number in range(6))
    invite = ann.invite(ann.start(LINK, "house:easy"))
    replies = race([lambda member=member: member.post(f"{invite}/join") for member in others])
    assert sorted(reply.status for reply in replies) == [200, 409, 409, 409, 409]
    token = invite.rpartition("/")[2]
    assert club.stranger.get(f"/join/{token}").status == 409
    assert token not in any_server.log
