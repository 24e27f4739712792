import pytest

from tests.service.web.seats import Tab


@pytest.fixture
def trio(club):
    return club.trio(auto_accept=False)


def finished(trio, **options):
    club = trio[0].club
    return club.play_out(trio, club.playing(trio, rules={"target": 1}, **options))["id"]


def states(trio, game_id):
    first, *others = (member.get(f"/v1/games/{game_id}/rematch").ok["rematch"] for member in trio)
    assert others == [first, first]
    return first and (first["status"], [seat["state"] for seat in first["seats"]])


def test_all_three_see_who_was_asked_and_who_joined_or_declined(trio):
    ann, bo, cy = trio
    old = finished(trio)
    assert states(trio, old) is None
    new = bo.post(f"/v1/games/{old}/rematch").ok
    assert (new["rematch_of"], states(trio, old)) == (old, ("waiting", ["asked", "joined", "asked"]))
    assert "Join the rematch" in Tab(ann, old).get().text
    Tab(cy, old).post(do="decline_rematch")
    assert states(trio, old) == ("abandoned", ["asked", "joined", "declined"])

    late = Tab(ann, old).post(do="join_rematch")
    assert (late.status_code, "That rematch is off" in late.text, "Ask everyone again" in late.text) == (
        409,
        True,
        True,
    )
    assert ann.game(old)["rematch"] == new["id"]


def test_a_player_whose_seat_went_to_a_bot_is_told_so(trio):
    ann, bo, cy = trio
    old = finished(trio, on_decline="reopen")
    new = ann.post(f"/v1/games/{old}/rematch").ok["id"]
    assert cy.act(new, "decline").ok and ann.fill(new, 1, "house:easy").ok
    assert states(trio, old) == ("waiting", ["joined", "replaced", "declined"])
    assert bo.post(f"/v1/games/{old}/rematch").refusal == (409, "no_rematch")
    assert "Join the rematch" not in Tab(bo, old).get().text
    assert cy.post(f"/v1/games/{old}/rematch").ok
    assert states(trio, old) == ("playing", ["joined", "replaced", "joined"])
