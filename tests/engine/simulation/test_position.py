import json
import pickle
import re
from pathlib import Path
from random import Random

import pytest

from parcellus_engine import IllegalAction, Simulation
from parcellus_engine.bots import BOTS
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.evolve import fold
from parcellus_engine.rules.options import Rules
from tests.engine.simulation.positions import after, giving, playing, positions, to_next_deal

MATCHES = Path(__file__).parents[2] / "service" / "api" / "matches.jsonl"


def test_the_recorded_games_have_the_same_legal_cards_scores_and_winner():
    matches = [json.loads(line) for line in MATCHES.read_text().splitlines()]
    assert len(matches) == 60
    for match in matches:
        sim = Simulation.new(rules=match["rules"], setup=match["setup"])
        for step in match["steps"]:
            playable = [action["card"] for action in sim.actions(step["seat"]) if "card" in action]
            assert sorted(playable) == sorted(step.get("playable", []))
            sim = sim.apply(step["seat"], step["action"])
            assert sim.scores == step["scores"]
        assert (sim.winner, sim.to_act) == (match["winner"], [])


def test_a_seed_fixes_the_game_and_no_seed_draws_one():
    assert Simulation.new(seed=1) == Simulation.new(seed=1)
    assert len({Simulation.new(seed=seed).game.deal.hands for seed in (1, 2, "one", None, None)}) == 5
    assert {Simulation.new(seed=seed).game.first_dealer for seed in range(20)} == {0, 1, 2}


def test_rules_are_laid_over_the_preset():
    rules = Simulation.new("shields", {"target": 12}).view(0)["rules"]
    assert (rules["climb"], rules["target"]) == ("next_higher", 12)


def test_every_line_of_play_meets_the_same_later_deals():
    start = Simulation.new(rules={"target": 100}, seed=5)
    one, other = to_next_deal(start), to_next_deal(start, pick=-1)
    assert one.scores != other.scores
    assert one.game.deal == other.game.deal
    assert one.game.deal.hands != start.game.deal.hands


def test_a_position_outlasts_its_moves_and_changes_to_what_it_gave_out():
    sim = playing()
    before = json.dumps([sim.view(1), sim.events(1), sim.actions(1), sim.record()])
    played, passed = after(sim, "QC"), after(sim, "pass")
    sim.view(1)["you"]["hand"].clear()
    sim.events(1)[0]["rules"].clear()
    sim.actions(1)[0].clear()
    assert json.dumps([sim.view(1), sim.events(1), sim.actions(1), sim.record()]) == before
    assert [it.log[-1].type for it in (sim, played, passed)] == ["card_turned_up", "card_played", "passed"]
    with pytest.raises(AttributeError):
        sim.game = played.game


def test_the_longest_game_pickles_and_its_log_makes_its_game():
    *_, sim, end = positions(Rules(target=500), seed=1)
    copy = pickle.loads(pickle.dumps(sim))
    assert sim.game.seq > 2000
    assert copy == sim != end
    assert fold(copy.log) == sim.game


@pytest.mark.parametrize("seen", [0, 1, 8, 9, 11, 12, 50])
def test_events_can_start_after_any_seq(seen):
    sim = after(playing(), "QC pass KC")
    assert sim.events(2, after=seen) == sim.events(2)[seen:]


def test_a_standing_order_moves_for_its_seat_until_the_parcel_is_taken():
    sim = playing().apply(1, {"type": "play", "card": "qc", "then": ["9C", "KH"], "turn": "any"})
    assert [sim.view(seat)["you"]["order"] for seat in range(3)] == [None, ["9C", "KH"], None]
    assert after(sim.apply(1, {"type": "cancel_order"}), "AS pass").to_act == [1]
    sim = after(sim, "AS pass")
    assert (sim.view(1)["deal"]["parcel"][-1], sim.view(1)["you"]["order"], sim.to_act) == ("9C", ["KH"], [2])
    assert after(sim, "pass pass").view(1)["you"]["order"] is None


@pytest.mark.parametrize(
    ("seat", "action", "code", "cause"),
    [
        (0, {"type": "pass"}, "not_your_turn", "does not wait for this seat"),
        (
            1,
            {"type": "play", "card": "KH"},
            "wrong_colour",
            "KH is red, and the top card, JS, is black; it may play QC",
        ),
        (1, {"type": "play", "card": "9C"}, "wrong_rank", "9C does not fit on JS, which takes Q or K or A"),
        (1, {"type": "play", "card": "KC"}, "card_not_held", "does not hold KC"),
        (1, {"type": "play", "card": "QC", "then": ["QC"]}, "card_not_held", "then has QC"),
        (1, {"type": "give", "cards": ["QC", "9C", "KH"]}, "wrong_phase", "no time to give"),
        (1, {"type": "play", "card": "1C"}, "invalid", "'1C', which is not a card"),
        (1, {"type": "pass", "crad": "QC"}, "invalid", "no field 'crad'"),
        (1, {"type": "resign"}, "invalid", "type must be one of give, play, pass"),
        (1, "pass", "invalid", "must be a dict"),
    ],
)
def test_an_illegal_action_has_a_code_and_names_its_cause(seat, action, code, cause):
    with pytest.raises(IllegalAction) as refused:
        playing().apply(seat, action)
    for error in (refused.value, pickle.loads(pickle.dumps(refused.value))):
        assert error.code == code
        assert str(error).startswith(f"{code}: ") and cause in str(error)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"preset": "classic"}, "preset must be one of standard, shields"),
        ({"rules": {"climb": "up"}}, "climb must be one of any_higher, next_higher"),
        ({"rules": {"goal": 3}}, "rules has no field 'goal'"),
        ({"rules": {"target": 501}}, "target must be a whole number from 1 to 500"),
        ({"rules": {"target": True}}, "target must be a whole number"),
        ({"rules": "shields"}, "rules must be a dict"),
        ({"setup": {"first_dealer": 3}}, "first_dealer must be a whole number from 0 to 2"),
        ({"setup": {"decks": 1}}, "decks must be a list"),
        ({"setup": {"decks": DECK}}, "decks[0] must be a list of cards"),
        ({"setup": {"decks": [DECK, DECK[1:]]}}, "decks[1] must have 24 cards, not 23"),
        ({"setup": {"decks": [["AS", *DECK[1:]]]}}, "decks[0] has AS twice"),
        ({"seed": Random(1)}, "seed must be a whole number or a string"),
    ],
)
def test_a_faulty_new_game_is_refused_with_its_cause(given, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Simulation.new(**given)


@pytest.mark.parametrize("seat", [-1, 3, "1", None, True])
def test_there_are_only_three_seats(seat):
    sim = playing()
    for call in (sim.view, sim.events, sim.actions, lambda seat: sim.apply(seat, {"type": "pass"})):
        with pytest.raises(ValueError, match="seat must be a whole number from 0 to 2"):
            call(seat)


@pytest.mark.parametrize("level", BOTS)
def test_a_house_bot_makes_a_legal_move_that_its_dice_fix(level):
    for sim in (giving(), playing()):
        action = sim.house_action(level, 1, Random(4))
        assert action in sim.actions(1)
        assert action == sim.house_action(f"house:{level}", 1, Random(4))


def test_a_house_bot_must_exist_and_have_the_turn():
    assert playing().house_action("medium", 1) == {"type": "play", "card": "QC"}
    with pytest.raises(ValueError, match="level must be one of easy, medium, hard, master"):
        playing().house_action("house:best", 1)
    with pytest.raises(IllegalAction, match="not_your_turn"):
        playing().house_action("easy", 0)


@pytest.mark.parametrize("rng", [0, 1, object()], ids=["0", "1", "another generator"])
def test_dice_of_another_kind_are_refused_by_name(rng):
    sim = Simulation.new(seed=1)
    with pytest.raises(ValueError, match=r"random\.Random"):
        Simulation.guess(sim.view(0), sim.events(0), rng)
    with pytest.raises(ValueError, match=r"random\.Random"):
        sim.house_action("easy", 0, rng)
