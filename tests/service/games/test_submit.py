"""Repeats, stale turns and moves against the rules."""

import pytest

from tests.support.club import FIXED_DECK


@pytest.fixture
def trio(club):
    return club.trio()


def test_the_same_action_for_the_same_turn_again_adds_nothing_at_any_later_time(club, trio):
    game_id = club.playing(trio, rules={"target": 5})
    bo = trio[1]
    action = {"type": "play", "card": "qc", "turn": bo.turn(game_id)["id"]}
    played = bo.send(game_id, action).ok
    assert played["deal"]["parcel"] == ["JS", "QC"]
    assert bo.send(game_id, {**action, "card": "QC"}).ok == played
    club.play_out(trio, game_id)
    before = club.stored()
    assert bo.send(game_id, action).ok == bo.game(game_id)
    assert club.stored() == before


def test_a_repeated_pass_is_not_applied_to_a_later_turn(club, trio):
    ann, bo, cy = trio
    game_id = club.playing(trio)
    action = {"type": "pass", "turn": bo.turn(game_id)["id"]}
    assert all(reply.ok for reply in (bo.send(game_id, action), cy.act(game_id, "pass"), ann.act(game_id, "pass")))
    now = bo.game(game_id)
    assert now["to_act"] == [1]
    assert bo.send(game_id, action).ok == now


def test_three_seats_give_at_once_and_a_gift_in_another_order_is_a_repeat(trio):
    game_id = trio[0].start("bo", "cy")
    gifts = [member.turn(game_id)["actions"][0] for member in trio]
    for seat in (2, 0, 1):
        given = trio[seat].send(game_id, gifts[seat]).ok
        assert given["you"]["gave"] == gifts[seat]["cards"]
        assert not set(given["you"]["gave"]) & set(given["you"]["hand"])
        assert trio[seat].send(game_id, {**gifts[seat], "cards": gifts[seat]["cards"][::-1]}).ok == given
    assert given["deal"]["phase"] == "playing"


def test_another_action_for_a_turn_that_is_over_is_told_what_was_done(club, trio):
    game_id, bo = club.playing(trio), trio[1]
    turn = bo.turn(game_id)["id"]
    assert bo.act(game_id, "play", card="QC").ok
    for other in ({"type": "pass"}, {"type": "play", "card": "AC"}):
        refused = bo.send(game_id, {**other, "turn": turn})
        assert refused.refusal == (409, "turn_over")
        assert "you played QC" in refused.json["detail"]


def test_a_turn_id_that_was_never_mine(club, trio):
    game_id, elsewhere = club.playing(trio), club.playing(trio)
    _, bo, cy = trio
    mine = bo.turn(game_id)["id"]
    assert cy.send(game_id, {"type": "pass", "turn": mine}).refusal == (409, "not_your_turn")
    made_up = [f"{game_id}-1-{number}" for number in (0, 2, 8, 10, 999_999_999, "9" * 5000)]
    for turn in (bo.turn(elsewhere)["id"], "", "soon", *made_up):
        assert bo.send(game_id, {"type": "pass", "turn": turn}).refusal == (409, "not_your_turn"), turn
    assert bo.turn(game_id)["id"] == mine


def test_an_action_with_no_turn_is_invalid_and_after_the_end_it_is_game_over(club, trio):
    game_id = club.playing(trio, rules={"target": 1})
    assert list(trio[1].send(game_id, {"type": "pass"}).json["errors"]) == ["turn"]
    over = club.play_out(trio, game_id)
    assert (over["status"], over["to_act"], over["you"]["turn"]) == ("finished", [], None)
    assert trio[1].send(game_id, {"type": "pass"}).refusal == (409, "game_over")


def test_a_move_against_the_rules_names_the_card_and_what_is_legal_and_the_turn_stays_open(club, trio):
    game_id, bo = club.playing(trio), trio[1]
    before = club.stored()
    for code, action in {
        "card_not_held": {"kind": "play", "card": "KC"},
        "wrong_colour": {"kind": "play", "card": "KH"},
        "wrong_rank": {"kind": "play", "card": "9C"},
        "wrong_phase": {"kind": "give", "cards": ["9C", "KH", "JD"]},
    }.items():
        refused = bo.act(game_id, **action)
        assert refused.refusal == (422, code)
        assert action.get("card", "KH") in refused.json["detail"]
        assert "QC or AC, or pass" in refused.json["detail"]
    assert club.stored() == before


def test_a_decline_abandons_the_game_and_closes_the_other_invitation(club):
    ann, bo, cy = club.trio(kind="human")
    game_id = ann.start("bo", "cy")
    accept, decline = cy.turn(game_id)["actions"][0], bo.turn(game_id)["actions"][1]
    assert bo.send(game_id, decline).ok["status"] == bo.send(game_id, decline).ok["status"] == "abandoned"
    assert bo.send(game_id, {**decline, "type": "accept"}).refusal == (409, "turn_over")
    assert cy.send(game_id, accept).refusal == (409, "turn_over")
    assert cy.get("/v1/turns").ok == {"games": []}


def test_the_table_after_the_worked_parcel(club, trio):
    game_id = club.playing(trio)
    moves = ["QC", None, "KC", None, "AS", None, "9C", "10C", None, None]
    for number, card in enumerate(moves, 1):
        assert trio[number % 3].act(game_id, **({"kind": "play", "card": card} if card else {"kind": "pass"})).ok
    game = trio[2].game(game_id)
    parcel = ["JS", "QC", "KC", "AS", "9C", "10C"]
    assert game["deal"].items() >= {"parcel": parcel, "worth": 6, "top_by": 2, "passed": [0, 1], "reserve": 5}.items()
    assert game["you"]["turn"]["pass_takes"]
    assert set(game["you"]["received"]) == set(FIXED_DECK[6:9])
    game = trio[2].act(game_id, "pass").ok
    counts = {"score": 6, "cards_held": 4, "cards_taken": 6, "parcels_taken": 1, "largest_parcel": 6}
    assert game["seats"][2].items() >= counts.items()
    assert (game["deal"]["seen"], game["to_act"]) == ([*parcel, "10D"], [0])
