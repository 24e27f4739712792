import random
from dataclasses import replace

import pytest

from parcellus_engine.bots import hard as search
from parcellus_engine.bots import medium
from parcellus_engine.bots.card_bits import BIT, mask
from parcellus_engine.bots.guessing import Guesser, habits
from parcellus_engine.bots.rollout import Position, play_out
from parcellus_engine.rules.actions import Play
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.event_view import event_view
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.bots.test_simple import with_hidden_cards_shuffled
from tests.engine.rules.situations import EVERY_RULES, after, at_random, label, playing


def moments(rules, seed, choosers=None):
    """Each position of a game with its mover, and all the events up to it."""
    events = []
    for game, new in at_random(rules, seed, choosers):
        events += new
        for seat in view(game, None).to_act[:1]:
            yield game, seat, [event_view(event, seat) for event in events]


@pytest.mark.slow
def test_hard_plays_every_option_legally_and_the_same_whatever_the_hidden_cards(monkeypatch):
    monkeypatch.setattr(search, "ROLLOUTS", 100)
    chance = random.Random(0)
    for seed, rules in enumerate(EVERY_RULES):
        for game, seat, told in moments(replace(rules, target=12), seed):
            other = with_hidden_cards_shuffled(game, seat, chance)
            choices = {search.hard(view(each, seat), told, random.Random(seed), 60) for each in (game, other)}
            assert len(choices) == 1
            assert choices <= set(legal_actions(view(game, seat)))


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
@pytest.mark.slow
def test_a_rollout_scores_a_deal_as_the_rules_do(rules):
    outcomes = list(at_random(rules, label(rules), [medium] * 3))
    checked = 0
    for place, (game, _) in enumerate(outcomes):
        deal = game.deal
        if deal.phase == "playing" and not game.over:
            end = next(later for later, _ in outcomes[place:] if later.over or later.deal.number > deal.number)
            passed, (seat,) = sum(1 << seat for seat in deal.passed), view(game, None).to_act
            parcel = (mask(deal.parcel), BIT[deal.parcel[-1]], deal.top_by, passed)
            start = Position(rules, seat, game.scores, deal.taken, *parcel)
            reserve = [BIT[card] for card in reversed(deal.reserve)]
            assert tuple(play_out(start, list(map(mask, deal.hands)), reserve, random.Random(0))) == end.scores
            checked += 1
    assert checked > 20


def test_every_guess_agrees_with_all_that_the_seat_knows():
    chance = random.Random(0)
    for game, seat, told in moments(Rules(giving="alternate"), 1):
        seen, deal = view(game, seat), game.deal
        hands, reserve = Guesser(seen, seen.deal, seat, habits(game.rules, seat, told)).guess(chance)
        assert sum(hands) + sum(reserve) + mask(deal.seen) == mask(DECK)
        assert (hands[seat], len(reserve)) == (mask(seen.hand), len(deal.reserve))
        if deal.phase == "playing":
            for hand, real in zip(hands, deal.hands, strict=True):
                assert (hand.bit_count(), hand & mask(seen.gave)) == (len(real), mask(real) & mask(seen.gave))


def test_hard_adds_a_card_to_its_own_parcel_when_that_is_safe_and_wins_the_game():
    game = after(playing("QS", "AC 9H | 9D | 10D", reserve="10S", scores=(28, 29, 0)), "pass pass")
    game = replace(game, deal=replace(game.deal, seen=tuple(set(DECK) - {"AC", "9H", "9D", "10D", "10S"})))
    assert search.hard(view(game, 0), [], random.Random(0), 60) == Play("AC")
