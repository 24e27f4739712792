"""What holds at every moment of seeded random games, under every combination of options."""

from dataclasses import replace
from itertools import combinations, islice

import pytest

from parcellus_engine.rules import events as ev
from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.course import act
from parcellus_engine.rules.evolve import evolve, fold
from parcellus_engine.rules.illegal import IllegalAction
from parcellus_engine.rules.state import SEATS
from parcellus_engine.rules.view import legal_actions, pass_takes, view
from tests.engine.rules.situations import EVERY_RULES, at_random, do, label, unshuffled

# A deal has at most 3 gifts, 18 cards, two passes before each card and three to close each of 6 parcels.
MOVES_IN_A_DEAL = 3 + 18 * 3 + 6 * 3
MOST_MOVES = 20 * MOVES_IN_A_DEAL


@pytest.fixture(scope="module", params=EVERY_RULES, ids=label)
def games(request):
    """Each game is the list of its outcomes."""
    rules = request.param
    return [
        list(islice(at_random(replace(rules, target=target), f"{label(rules)}{target}"), MOST_MOVES))
        for target in (1, 12, 30, 45)
    ]


def log_of(outcomes):
    return [event for outcome in outcomes for event in outcome.events]


@pytest.mark.slow
def test_all_24_cards_are_accounted_for_after_every_event(games):
    for first, *rest in map(log_of, games):
        game, gone = fold([first]), []
        for event in rest:
            game = evolve(game, event)
            deal = game.deal
            gone = [] if isinstance(event, ev.CardsDealt) else gone
            gone += event.cards if isinstance(event, ev.ParcelTaken) else ()
            on_the_way = deal.gifts if deal.phase == "giving" else ()
            places = (*deal.hands, *on_the_way, deal.reserve, deal.parcel, gone)
            assert sorted(card for place in places for card in place) == sorted(DECK)
            assert deal.seen == (*gone, *deal.parcel)
            assert sum(map(sum, deal.taken)) == len(gone)


def test_every_game_ends_with_one_leader_at_the_target(games):
    for outcomes in games:
        game = outcomes[-1].game
        assert game.status == "finished"
        second, best = sorted(game.scores)[1:]
        assert game.scores[game.winner] == best >= max(second + 1, game.rules.target)


@pytest.mark.slow
def test_folding_the_log_gives_the_game(games):
    for outcomes in games:
        for end in (*range(1, len(outcomes), 25), len(outcomes)):
            log = log_of(outcomes[:end])
            assert fold(log) == outcomes[end - 1].game
            assert fold(log).seq == len(log)


def accepted(game, seat, action):
    try:
        return bool(do(game, seat, action))
    except IllegalAction:
        return False


@pytest.mark.slow
def test_the_listed_actions_are_exactly_the_accepted_ones(games):
    for game, _ in games[1]:
        for seat in SEATS:
            hand = game.deal.hands[seat]
            near = (*hand, next(card for card in DECK if card not in hand))
            gifts = combinations(near, 3) if game.deal.phase == "giving" else [near[:3]]
            tried = [Accept(), Decline(), Pass(), *map(Play, DECK), *map(Give, gifts)]
            listed = legal_actions(view(game, seat))
            assert len(listed) == len(set(listed))
            assert {action for action in tried if accepted(game, seat, action)} == set(listed)


@pytest.mark.slow
def test_pass_takes_tells_the_truth(games):
    said = set()
    for game, _ in (outcome for outcomes in games for outcome in outcomes):
        for seat in SEATS:
            seen = view(game, seat)
            events = act(game, seat, Pass(), unshuffled).events if Pass() in legal_actions(seen) else ()
            takers = [event.seat for event in events if isinstance(event, ev.ParcelTaken)]
            assert pass_takes(seen) == (takers[:1] == [seat])
            said.add(pass_takes(seen))
    assert said == {True, False}
