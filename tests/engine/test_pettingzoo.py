from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from parcellus_client.kit.simulated import game_of
from parcellus_engine import IllegalAction, Simulation
from parcellus_engine.pettingzoo import PASS, action_numbers, env, observe
from parcellus_engine.rules.cards import DECK
from tests.support.club import FIXED_DECK

RULES = [("standard", None), ("shields", {"giving": "alternate", "target": 24})]


def table(steps="", deck=FIXED_DECK):
    made = env(render_mode="ansi")
    made.reset(seed=0, options={"setup": {"first_dealer": 0, "decks": [deck]}})
    for step in steps.split():
        made.step(PASS if step == "pass" else DECK.index(step))
    return made


def cards(marks):
    return {[*DECK, "pass"][number] for number in np.flatnonzero(marks)}


GIFTS = "AC JD 10H  KD QD JC  10S AH QS"


@pytest.mark.parametrize(("preset", "rules"), RULES)
def test_it_passes_the_librarys_own_tests(preset, rules):
    tested = env(preset, rules)
    for agent in tested.possible_agents:
        tested.action_space(agent).seed(1)
    api_test(tested, num_cycles=200)
    seed_test(lambda: env(preset, rules))


@pytest.mark.parametrize(("preset", "rules"), RULES)
def test_an_episode_is_the_simulations_game_and_only_its_end_is_rewarded(preset, rules):
    played, sim, chance = env(preset, rules), Simulation.new(preset, rules, seed=3), Random(3)
    played.reset(seed=3)
    while sim.winner is None:
        seat = sim.to_act[0]
        seen, reward, *_ = played.last()
        assert (played.agent_selection, reward) == (f"player_{seat}", 0)
        assert np.array_equal(seen["observation"], observe(sim.view(seat), sim.events(seat))["observation"])
        assert set(np.flatnonzero(seen["action_mask"])) == {n for it in sim.actions(seat) for n in action_numbers(it)}
        action = chance.choice(sim.actions(seat))
        for number in action_numbers(action):
            played.step(number)
        sim = sim.apply(seat, action)
    assert played.sim == sim and sim.deal_number > 1
    assert played.rewards == {f"player_{seat}": 1 if seat == sim.winner else -0.5 for seat in range(3)}


def test_a_seed_fixes_the_later_episodes_which_all_differ():
    def three_games():
        played = env()
        return [played.reset(seed) or played.sim for seed in (7, None, None)]

    assert three_games() == three_games()
    assert len(set(three_games())) == 3


def test_a_gift_is_three_picks_that_only_the_giver_sees():
    before, picking = table(), table("AC JD")
    assert picking.agent_selection == "player_0"
    assert cards(picking.last()[0]["action_mask"]) == {"10H", "9D", "JH", "KC"}
    assert cards(picking.last()[0]["observation"][24:48]) == {"AC", "JD"}
    assert np.array_equal(picking.observe("player_1")["observation"], before.observe("player_1")["observation"])
    assert not picking.observe("player_1")["action_mask"].any()


def test_an_observation_is_laid_out_as_documented():
    played = table(f"{GIFTS}  QC pass KC")
    seen = played.observe("player_1")["observation"]
    assert [" ".join(sorted(cards(marks))) for marks in seen[:312].reshape(13, 24)] == [
        *("10H 9C AC JD KH", "", "JC KD QD", "10H AC JD", "JS KC QC", "KC", "JS KC QC"),
        *("QC", "", "KC"),
        *("", "QC", ""),
    ]
    assert seen[312:317] == pytest.approx([0, 0, 0, 5 / 6, 3 / 26])
    assert seen[317:].reshape(3, 9) == pytest.approx(
        np.array([[0, 5 / 6, 0, 0, 0, 0, 1, 0, 0], [0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 5 / 6, 0, 0, 0, 1, 0, 1, 0]])
    )
    assert played.render().startswith("deal 1, reserve 5, parcel: JS QC KC\nplayer_0   0  9D JH AH 10S QS")


def test_an_observation_does_not_depend_on_hidden_cards():
    swaps = {"9D": "9H", "9H": "AD", "AD": "9D"}
    one, twin = table(f"{GIFTS} QC pass"), table(f"{GIFTS} QC pass", [swaps.get(card, card) for card in FIXED_DECK])
    same = [np.array_equal(one.observe(it)["observation"], twin.observe(it)["observation"]) for it in one.agents]
    assert same == [False, True, False]


@pytest.mark.parametrize(
    ("steps", "action", "code"),
    [
        ("AC", DECK.index("AC"), "card_not_held"),
        ("AC", DECK.index("AS"), "card_not_held"),
        ("AC", PASS, "wrong_phase"),
        (GIFTS, DECK.index("KH"), "wrong_colour"),
        *[(GIFTS, action, "invalid") for action in (-1, 25, None, 1.5, "QC", np.array([1, 2]))],
    ],
)
def test_a_step_outside_the_mask_is_refused_and_changes_nothing(steps, action, code):
    played = table(steps)
    before = played.last()[0]["observation"]
    with pytest.raises(IllegalAction, match=f"^{code}: "):
        played.step(action)
    assert np.array_equal(played.last()[0]["observation"], before)


def test_faulty_options_are_refused_at_once():
    with pytest.raises(ValueError, match="target must be"):
        env(rules={"target": 0})
    with pytest.raises(ValueError, match="render_mode must be one of ansi, human"):
        env(render_mode="rgb_array")


def test_the_clients_game_is_observed_with_picks_as_cards_or_numbers():
    played = table("AC JD")
    game, wanted = game_of(played.sim, 0), played.last()[0]
    for picked in (["AC", "jd"], np.array([DECK.index("AC"), DECK.index("JD")])):
        seen = observe(game, game.events, picked)
        assert all(np.array_equal(seen[part], wanted[part]) for part in wanted)
    assert len(action_numbers(game.turn.actions[0])) == 3
    for wrong in (PASS, -1, "1C"):
        with pytest.raises(ValueError, match="picked has"):
            observe(game, game.events, [wrong])
