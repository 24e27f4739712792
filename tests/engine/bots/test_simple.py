import random
from collections import deque
from dataclasses import replace

import pytest

from parcellus_engine.bots import INSTANT, easy, medium
from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.rules.situations import EVERY_RULES, after, at_random, cards, dealt, playing


def mediums_choice(game, seat):
    return medium(view(game, seat), random.Random(0))


def test_medium_gives_its_three_lowest_cards():
    game = dealt()
    game = replace(game, deal=replace(game.deal, hands=(cards("KC AC QD JH 9S 10S"), (), ())))
    assert mediums_choice(game, 0) == Give(cards("9S 10S JH"))


def test_medium_passes_when_that_takes_the_parcel_though_a_card_fits():
    assert mediums_choice(after(playing("JS", "QC | 9D | 9H"), "pass pass"), 0) == Pass()


def test_medium_else_plays_its_lowest_fit():
    assert mediums_choice(playing("JS", "9D | 9C KC AC QS | 9H"), 1) == Play("QS")
    assert mediums_choice(playing("JS", "9D | 9C AH | 9H"), 1) == Pass()


def test_easy_picks_any_legal_move():
    seen, chance = view(playing("JS", "9D | 9C KC QS | 9H"), 1), random.Random(0)
    assert {easy(seen, chance) for _ in range(50)} == {Play("KC"), Play("QS"), Pass()}


def mediums_wins(games):
    """It takes each seat in turn."""
    wins = 0
    for seed in range(games):
        bots = [medium if seat == seed % 3 else easy for seat in range(3)]
        wins += deque(at_random(Rules(), seed, bots), 1)[0].game.winner == seed % 3
    return wins


@pytest.mark.slow
def test_medium_wins_at_least_four_games_in_five_against_two_easy_bots():
    assert mediums_wins(300) >= 240


def with_hidden_cards_shuffled(game, seat, chance):
    deal = game.deal
    hidden = [*deal.reserve, *(card for other in range(3) if other != seat for card in deal.hands[other])]
    swap = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
    reserve, *hands = (tuple(swap.get(card, card) for card in place) for place in (deal.reserve, *deal.hands))
    return replace(game, deal=replace(deal, reserve=reserve, hands=tuple(hands)))


@pytest.mark.parametrize("level", INSTANT)
@pytest.mark.slow
def test_a_bot_moves_legally_and_the_same_whatever_the_hidden_cards(level):
    bot, chance = INSTANT[level], random.Random(0)
    for seed, rules in enumerate(EVERY_RULES):
        for game, _ in at_random(replace(rules, target=12), seed):
            for seat in view(game, None).to_act:
                choice = bot(view(game, seat), random.Random(seed))
                assert choice in legal_actions(view(game, seat))
                assert bot(view(with_hidden_cards_shuffled(game, seat, chance), seat), random.Random(seed)) == choice
