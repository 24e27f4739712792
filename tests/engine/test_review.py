from dataclasses import replace
from statistics import mean

import pytest

from benchmarks.house_games import house, play
from parcellus_engine.review import Moment, is_rough, judge, moments
from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_engine.rules.events import answer_in
from parcellus_engine.rules.evolve import fold
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.rules.situations import EVERY_RULES, after, playing


def log_of(levels, seed, rules=None):
    return play(rules or Rules(), [*map(house, levels.split())], f"test:{seed}").events


def test_a_moment_is_a_real_choice_with_what_the_seat_knew_before_it():
    log = log_of("easy easy easy", 0)
    found = {moment.seq: moment for moment in moments(log, 1)}
    for seq, event in enumerate(log, 1):
        if chosen := answer_in(event, 1):
            seen = view(fold(log[: seq - 1]), 1)
            assert (seq in found) == (len(legal_actions(seen)) > 1)
            if moment := found.pop(seq, None):
                assert (moment.seen, moment.chosen, len(moment.events)) == (seen, chosen, seq - 1)
    assert not found


@pytest.mark.slow
def test_under_every_option_each_legal_action_gets_a_chance_and_the_loss_is_the_gap_to_the_best():
    for seed, rules in enumerate(EVERY_RULES):
        for moment in moments(log_of("easy medium easy", seed, replace(rules, target=5)), 0):
            verdict = judge(moment)
            chances = {option.action: option.win_chance for option in verdict.options}
            assert chances.keys() == set(legal_actions(moment.seen))
            assert list(chances.values()) == sorted(chances.values(), reverse=True)
            assert all(0 <= chance <= 1 for chance in chances.values())
            assert verdict.chance == chances[moment.chosen]
            assert verdict.loss == max(chances.values()) - verdict.chance
            assert verdict.loss > verdict.noise or not verdict.mistake


def test_playing_on_when_a_pass_would_win_the_game_is_a_mistake():
    game = after(playing("10S JS", "QC 9H | 9D KC | 10D AS", scores=(28, 28, 28)), "pass pass")
    verdict = judge(Moment(10, view(game, 0), (), Play("QC")))
    assert verdict.mistake
    assert verdict.options[0].action == Pass()
    assert verdict.options[0].win_chance == 1


def test_cards_that_play_alike_are_judged_alike():
    seen = view(playing("9S", "9H 9D | QC QS AC | 10D 10H"), 1)
    assert judge(Moment(10, seen, (), Play("QC"))) == judge(Moment(10, seen, (), Play("QS")))


@pytest.mark.slow
def test_between_masters_the_chances_come_true_and_nothing_is_a_mistake():
    said = {False: [], True: []}
    for seed in range(12):
        log = log_of("master master master", seed)
        for seat in range(3):
            verdicts = [judge(moment) for moment in moments(log, seat)]
            assert not any(verdict.mistake for verdict in verdicts)
            assert 0.15 < verdicts[0].chance < 0.55
            said[log[-1].seat == seat].append(verdicts[-1].chance)
    assert mean(said[False]) < 0.2
    assert mean(said[True]) > 0.7


@pytest.mark.slow
def test_the_weaker_the_play_the_more_loss_is_found():
    def loss(level):
        logs = [log_of(f"{level} {level} {level}", seed) for seed in range(4)]
        return sum(judge(moment).loss for log in logs for seat in range(3) for moment in moments(log, seat))

    assert loss("easy") > loss("medium") > 3 * loss("master")


def test_a_long_game_is_judged_too_but_roughly():
    rules = Rules(target=500)
    first = next(moments(log_of("medium medium medium", 0, rules), 0))
    assert isinstance(judge(first).options[0].action, Give)
    assert (is_rough(rules), is_rough(Rules(target=60))) == (True, False)
