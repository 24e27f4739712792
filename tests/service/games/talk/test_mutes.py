import pytest

from parcellus_service.games.store import audit
from parcellus_service.players import mutes


def mute(member, name):
    return member.call("PUT", f"/v1/me/mutes/{name}")


def listed(member):
    return [game["id"] for path in ("/v1/games", "/v1/turns") for game in member.get(path).ok["games"]]


def told(club, game, seat):
    return [row.kind for row in club.notices() if (row.game_id, row.seat) == (game, seat)]


def test_a_mute_outlasts_a_change_of_name(club, say, heard):
    ann, bo, cy = club.trio()
    game = ann.start("bo", "cy")
    assert [mute(bo, "ANN").status for _ in range(2)] == [204, 204]
    ann.patch("/v1/me", {"name": "anna"})
    say(ann, game, "Boo")
    say(cy, game, "Hi")
    assert (heard(bo, game), heard(cy, game)) == (["Hi"], ["Boo", "Hi"])
    assert bo.get("/v1/me/mutes").ok == {"mutes": [{"name": "anna"}]}
    assert [bo.delete("/v1/me/mutes/anna").status for _ in range(2)] == [204, 204]
    assert heard(bo, game) == ["Boo", "Hi"]


def test_refusals(club, monkeypatch):
    ann, _bo, _cy = club.trio()
    monkeypatch.setattr(mutes, "MOST_MUTES", 1)
    assert [mute(ann, name).status for name in ("zed", "house:easy", "ann", "bo", "bo", "cy")] == [
        *(404, 404, 422, 204, 204, 409)
    ]


@pytest.mark.parametrize("opponents", [("bo", "cy"), ("bo@example.org", "cy"), ("bo", "bo@example.org")])
def test_an_invitation_from_a_muted_player_reaches_nobody_and_looks_unanswered(club, opponents):
    ann, bo, _cy = club.trio(mail=True, auto_accept=False)
    plain = ann.game(ann.start(*opponents))
    ann.post(f"/v1/games/{plain['id']}/cancel")
    assert bo.patch("/v1/me", {"auto_accept": True, "webhook_url": "https://hooks.invalid/bo"}).ok
    mute(bo, "ann")
    before, game = listed(bo), ann.start(*opponents)
    its_own = dict.fromkeys(("id", "created_at", "waits_until"))
    assert {**ann.game(game), **its_own} == {**plain, **its_own}
    audit.rebuild(club.store, game)
    bo.patch("/v1/me", {"auto_accept": True})
    assert not ann.game(game)["seats"][1]["accepted"]
    club.wait(days=15)
    assert ann.game(game)["status"] == "abandoned"
    assert (listed(bo), bo.get(f"/v1/games/{game}").status) == (before, 404)
    assert [row for row in club.notices() if row.game_id == game and row.seat and "cy" not in row.address] == []
    assert audit.verify(club.store, game) is None


def test_an_open_invitation_goes_with_a_mute_and_comes_back(club):
    ann, bo, cy = club.trio(auto_accept=False)
    game, other = ann.start("bo", "cy"), cy.start("ann", "bo")
    mute(bo, "ann")
    assert listed(bo) == [other, other]
    bo.delete("/v1/me/mutes/ann")
    assert bo.act(game, "accept").ok


def test_so_does_one_to_an_address_that_is_confirmed_later(club):
    ann, bo = club.join("ann", email="ann@example.org"), club.join("bo", email="bo@example.org", confirmed=False)
    mute(bo, "ann")
    ann.start("bo@example.org", "open")
    assert bo.post("/v1/me/email/confirm", {"code": club.code_for("bo@example.org")}).ok
    assert listed(bo) == []


def test_turns_and_results_still_come_but_no_rematch_unless_i_ask_too(club):
    ann, bo, _cy = trio = club.trio(mail=True)
    game = ann.start("bo", "cy", rules={"target": 1})
    mute(bo, "ann")
    club.play_out(trio, game)
    assert {"turn", "game_over"} <= set(told(club, game, 1))
    rematch = ann.post(f"/v1/games/{game}/rematch").ok
    assert (rematch["status"], told(club, rematch["id"], 1), listed(bo)) == ("waiting", [], [game])
    assert bo.post(f"/v1/games/{game}/rematch").ok["status"] == "playing"
    assert listed(bo) == [rematch["id"], game, rematch["id"]]


def test_joining_from_the_lobby_takes_the_hidden_seat_and_no_second(club):
    ann, bo, _cy = club.trio()
    mute(bo, "ann")
    joined = bo.post(f"/v1/games/{ann.start('bo', 'open')}/join").ok
    assert (joined["you"]["seat"], joined["seats"][2]["open"]) == (1, True)


def test_leaving_declines_a_hidden_invitation_like_any_other(club):
    ann, bo, _cy = club.trio()
    mute(bo, "ann")
    game = ann.start("bo", "cy")
    assert bo.delete("/v1/me").status == 204
    assert ann.game(game)["status"] == "abandoned"
