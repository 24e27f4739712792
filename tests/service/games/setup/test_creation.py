from dataclasses import asdict
from datetime import datetime, timedelta

from parcellus_engine.rules.options import PRESETS
from tests.support.club import FIXED_DECK

HOUSE = {"opponents": ["house:easy", "house:medium"]}


def test_the_creator_has_seat_0_and_the_opponents_follow_in_order(club):
    ann, bo = club.join("ann", kind="human"), club.join("bo")
    made = ann.post("/v1/games", {"opponents": ["house:medium", "bo"]})
    game = made.ok
    assert (made.status, ann.get(made.headers["Location"]).ok) == (201, game)
    assert [seat["name"] for seat in game["seats"]] == ["ann", "house:medium", "bo"]
    assert (game["status"], game["practice"], game["turn_seconds"]) == ("playing", False, 259200)
    assert (game["rules"], bo.game(game["id"])["you"]["seat"]) == (asdict(PRESETS["standard"]), 2)


def test_single_options_are_laid_over_the_preset(club):
    game = club.join("ann").post("/v1/games", {**HOUSE, "preset": "shields", "rules": {"target": 12.0}}).ok
    assert game["rules"] == {**asdict(PRESETS["shields"]), "target": 12}


def test_no_player_holds_two_seats_but_a_house_bot_may(club):
    ann, _, _ = club.trio()
    for opponents in (["bo", "BO"], ["Ann", "bo"]):
        assert ann.post("/v1/games", {"opponents": opponents}).refusal == (422, "invalid")
    assert ann.post("/v1/games", {"opponents": ["house:easy", "house:easy"]}).status == 201


def test_an_unknown_opponent_is_named(club):
    ann = club.join("ann")
    for name in ("nobody", "house:grand"):
        refused = ann.post("/v1/games", {"opponents": ["house:easy", name]})
        assert refused.refusal == (422, "unknown_player")
        assert name in refused.json["detail"]


def test_the_first_dealer_is_drawn_by_lot_and_the_deck_is_shuffled(club):
    ann = club.join("ann")
    games = [ann.post("/v1/games", HOUSE).ok for _ in range(50)]
    assert {game["deal"]["dealer"] for game in games} == {0, 1, 2}
    assert len({tuple(game["you"]["hand"]) for game in games}) > 40


def test_a_setup_fixes_the_deal_and_everyone_sees_practice_from_the_invitation_on(club):
    ann, bo = club.join("ann"), club.join("bo", kind="human")
    game_id = ann.start("bo", "house:easy", setup={"first_dealer": 2, "decks": [[c.lower() for c in FIXED_DECK]]})
    invited = bo.game(game_id)
    assert (invited["status"], invited["practice"], invited["deal"], invited["to_act"]) == ("waiting", True, None, [1])
    assert [action["type"] for action in invited["you"]["turn"]["actions"]] == ["accept", "decline"]
    game = bo.act(game_id, "accept").ok
    assert (game["deal"]["dealer"], set(game["you"]["hand"])) == (2, set(FIXED_DECK[6:12]))


def test_a_turn_has_its_full_time_from_when_it_opens_or_no_deadline(club):
    _, bo, cy = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=60)
    club.clock.advance(seconds=40)
    assert bo.act(game_id, "pass").ok
    left = datetime.fromisoformat(cy.turn(game_id)["deadline"]) - club.clock.now
    assert timedelta(seconds=59) < left <= timedelta(seconds=60)
    assert bo.turn(club.playing(trio, turn_seconds=None))["deadline"] is None


def test_a_repeat_with_my_idempotency_key_returns_the_same_game(club):
    ann, bo, _ = club.trio()
    key = {"Idempotency-Key": "k1"}
    assert ann.post("/v1/games", {"opponents": ["who", "bo"]}, key).status == 422
    first = ann.post("/v1/games", HOUSE, key)
    before = club.stored()
    again = ann.post("/v1/games", HOUSE, key)
    assert (again.status, again.json, again.headers["Location"]) == (201, first.json, first.headers["Location"])
    assert ann.post("/v1/games", {**HOUSE, "turn_seconds": 5}, key).refusal == (422, "invalid")
    assert club.stored() == before
    others = [bo.post("/v1/games", HOUSE, key), ann.post("/v1/games", HOUSE, {"Idempotency-Key": "k2"})]
    assert len({made.ok["id"] for made in (first, *others)}) == 3
