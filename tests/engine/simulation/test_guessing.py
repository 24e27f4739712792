import pickle
from collections import Counter
from random import Random

import pytest

from parcellus_engine import Simulation
from parcellus_engine.rules import events as ev
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.decide import decide
from parcellus_engine.rules.evolve import evolve, fold
from tests.engine.rules.situations import EVERY_RULES, label
from tests.engine.simulation.positions import after, giving, playing, positions, to_next_deal
from tests.support.club import FIXED_DECK


def guess(sim, seat, seed=0):
    return Simulation.guess(sim.view(seat), sim.events(seat), Random(seed))


def assert_could_have_been_played(sim):
    game = fold(sim.log[:1])
    for event in sim.log[1:]:
        if isinstance(event, ev.CardsDealt):
            assert sorted(sum(event.hands, event.reserve)) == sorted(DECK)
            assert [*map(len, event.hands)] == [6, 6, 6]
        elif isinstance(event, ev.CardTurnedUp):
            assert event.card == game.deal.reserve[0]
        elif isinstance(event, ev.CardsReceived):
            step = 1 if game.deal.gives_to == "left" else -1
            assert [event.received[(seat + step) % 3] for seat in range(3)] == list(game.deal.gifts)
        elif isinstance(event, ev.CardsGiven | ev.CardPlayed | ev.Passed):
            assert decide(game, event.seat, ev.answer_in(event, event.seat)) == event
        game = evolve(game, event)
    assert game == sim.game


@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_a_guess_is_a_legal_game_that_looks_the_same_to_its_seat(rules):
    chance, game = Random(label(rules)), list(positions(rules, label(rules)))
    in_giving = [sim for sim in game if sim.game.deal.phase == "giving"]
    for sim in [*chance.sample(game, 6), *chance.sample(in_giving, 2), game[-1]]:
        seat = chance.randrange(3)
        guessed = guess(sim, seat, chance.random())
        assert (guessed.view(seat), guessed.events(seat)) == (sim.view(seat), sim.events(seat))
        assert_could_have_been_played(guessed)


def test_games_that_differ_only_in_hidden_cards_and_later_decks_give_the_same_guesses():
    # Seat 1 sees none of these: 9D is with seat 0, 9H with seat 2, and AD in the reserve.
    swaps = {"9D": "9H", "9H": "AD", "AD": "9D"}
    twin_deck = [swaps.get(card, card) for card in FIXED_DECK]
    for start, moves in [(giving, ""), (playing, ""), (playing, "QC pass KC pass AS pass pass pass")]:
        one, twin = after(start(seed=1, target=99), moves), after(start(twin_deck, seed=2, target=99), moves)
        assert one.game != twin.game
        assert guess(one, 1) == guess(twin, 1) != guess(one, 1, seed=1)
        assert to_next_deal(guess(one, 1)) == to_next_deal(guess(twin, 1))
        assert guess(one, 0) != guess(twin, 0)


def test_an_unseen_card_is_as_likely_in_each_free_place():
    sim = after(playing(), "QC AS")
    deals = [guess(sim, 1, seed).game.deal for seed in range(650)]
    assert all({"KD", "QD", "JC"} <= set(deal.hands[2]) for deal in deals)
    # Seat 0 has six unknown cards, seat 2 has two, and the reserve has five.
    places = Counter(next(at for at, cards in enumerate([*it.hands, it.reserve]) if "JH" in cards) for it in deals)
    assert places == pytest.approx({0: 300, 2: 100, 3: 250}, abs=35)
    assert len({deal.reserve[0] for deal in deals}) == 13


def test_each_guess_has_later_decks_of_its_own_even_in_a_practice_game():
    sim = Simulation.new(rules={"target": 99}, setup={"decks": [DECK, DECK]}, seed=1)
    assert len({to_next_deal(it).game.deal.hands for it in (sim, guess(sim, 0, 1), guess(sim, 0, 2))}) == 3


def test_a_guess_keeps_only_its_own_seats_standing_order():
    sim = playing().apply(1, {"type": "pass", "then": ["AC"], "take": True})
    assert guess(sim, 1).view(1) == sim.view(1)
    assert guess(sim, 2).view(1)["you"]["order"] is None


def test_a_guess_pickles_and_leaves_out_events_that_are_newer_than_the_view():
    sim = playing()
    guessed = Simulation.guess(sim.view(0), after(sim, "QC AS").events(0), Random(0))
    assert pickle.loads(pickle.dumps(guessed)) == guess(sim, 0)


def test_a_view_and_events_that_do_not_go_together_are_refused():
    sim = after(playing(), "QC")
    view, events = sim.view(0), sim.events(0)
    for given, cause in [
        ((view, events[:-1]), "all the events from 1 to the view's seq, 10"),
        ((view, events[3:]), "all the events"),
        ((view, sim.events(1)), "the same seat"),
        ((view, after(playing(), "AC").events(0)), "the same game"),
        (({**view, "you": None}, events), "onlooker"),
        (({**view, "deal": None}, events), "no cards have been dealt"),
        ((view, sim.record()), "as the API has them"),
        ((events, view), "as the API has them"),
        ((None, None), "as the API has them"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Simulation.guess(*given, Random(0))
