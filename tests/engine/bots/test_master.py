import math
import random
from dataclasses import replace

import pytest

from benchmarks.house_games import from_every_seat, house
from parcellus_engine.bots.hard import hard
from parcellus_engine.bots.house import choose
from parcellus_engine.bots.master import master
from parcellus_engine.learnt.weights import LONGEST_TARGET
from parcellus_engine.rules.actions import Pass
from parcellus_engine.rules.options import PRESETS, Rules
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.bots.test_hard import moments
from tests.engine.bots.test_simple import with_hidden_cards_shuffled
from tests.engine.rules.situations import EVERY_RULES, after, playing


@pytest.mark.slow
def test_the_master_plays_every_option_legally_and_the_same_whatever_the_hidden_cards():
    chance = random.Random(0)
    for seed, rules in enumerate(EVERY_RULES):
        for game, seat, told in moments(replace(rules, target=8), seed):
            choices = {master(view(it, seat), told) for it in (game, with_hidden_cards_shuffled(game, seat, chance))}
            assert len(choices) == 1
            assert choices <= set(legal_actions(view(game, seat)))


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "least"), [("standard", 0.72), ("shields", 0.52)])
def test_the_shipped_master_beats_two_mediums(preset, least):
    shares = [from_every_seat(PRESETS[preset], house("master"), house("medium"), f"test:{n}") for n in range(30)]
    assert sum(shares) / len(shares) > least


def test_the_master_takes_the_parcel_that_wins_the_game():
    game = after(playing("10S JS QS", "KC 9H | 9D 9C | 10D", scores=(27, 25, 25)), "pass pass")
    assert master(view(game, 0), []) == Pass()


def test_it_plays_as_hard_only_in_a_game_longer_than_it_was_trained_on():
    def gifts(target, bot):
        firsts = (next(moments(Rules(target=target), seed)) for seed in range(4))
        return [bot(view(game, seat), told, random.Random(0), math.inf) for game, seat, told in firsts]

    def house_master(*question):
        return choose("master", *question)

    assert gifts(LONGEST_TARGET + 1, house_master) == gifts(LONGEST_TARGET + 1, hard)
    assert gifts(LONGEST_TARGET, house_master) == gifts(LONGEST_TARGET, lambda seen, told, *_: master(seen, told))
    assert gifts(LONGEST_TARGET, house_master) != gifts(LONGEST_TARGET, hard)


def test_an_unknown_level_is_refused_with_those_that_exist():
    with pytest.raises(ValueError, match="'best': the levels are easy, medium, hard, master"):
        choose("best", view(playing("JS", "QC | 9D | 9H"), 1), [], random.Random(0))
