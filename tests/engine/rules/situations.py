"""Games at a chosen moment, and whole games played at random, on the rules alone."""

import random
from dataclasses import replace
from itertools import product

import pytest

from parcellus_engine.rules import events as ev
from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_engine.rules.cards import DECK, in_order
from parcellus_engine.rules.course import act, begin
from parcellus_engine.rules.illegal import IllegalAction
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.state import SEATS, Deal, Game, Seat, Setup
from parcellus_engine.rules.view import legal_actions, view

SEATED = tuple(Seat(f"player{seat}", accepted=True) for seat in SEATS)
EVERY_RULES = [
    Rules(*options)
    for options in product(
        ("any_higher", "next_higher"),
        ("most_cards", "most_parcels", "largest_parcel"),
        ("leaves", "passes"),
        ("left", "alternate"),
        ("at_once", "end_of_deal"),
    )
]


def label(rules):
    return "-".join((rules.climb, rules.bonus, rules.empty_hand, rules.giving, rules.finish))


def cards(text):
    return in_order(text.split())


def unshuffled():
    return DECK


def dealt(first_dealer=0, decks=(), seats=SEATED, **options):
    """A new game. Unless `decks` say otherwise, seat 0 has the clubs, 1 the diamonds and 2 the hearts."""
    setup = Setup(first_dealer, tuple(decks)) if decks else None
    return begin(ev.GameCreated(Rules(**options), None, seats, first_dealer, setup), unshuffled).game


def playing(parcel, hands, reserve="9S 10S", scores=(0, 0, 0), taken=((), (), ()), deal=1, **options):
    """Seat 0 laid the top card, and seat 1 is to move. Hands are written `9C KC | QC | `."""
    pile = tuple(parcel.split())
    held = tuple(map(cards, hands.split("|")))
    state = Deal(deal, 0, "left", held, tuple(reserve.split()), "playing", parcel=pile, top_by=0, seen=pile)
    game = Game(Rules(**options), None, None, 0, SEATED, 9, "playing", (None, 9, None), scores)
    return replace(game, deal=replace(state, taken=taken))


def after(game, moves):
    """The seats to move make these moves, written `QC pass KC`."""
    for move in moves.split():
        game = do(game, mover(game), Pass() if move == "pass" else Play(move))
    return game


def do(game, seat, action):
    return act(game, seat, action, unshuffled).game


def all_give(game):
    """Each seat gives its first three cards."""
    for seat in SEATS:
        game = do(game, seat, Give(view(game, seat).hand[:3]))
    return game


def mover(game):
    (seat,) = view(game, None).to_act
    return seat


def refusal(game, seat, action):
    with pytest.raises(IllegalAction) as refused:
        do(game, seat, action)
    return refused.value


def at_random(rules, seed, choosers=None):
    """Every outcome of one game, from its creation on."""
    chance = random.Random(seed)

    def shuffle():
        return tuple(chance.sample(DECK, 24))

    outcome = begin(ev.GameCreated(rules, None, SEATED, chance.choice(SEATS)), shuffle)
    yield outcome
    while to_act := view(outcome.game, None).to_act:
        seen = view(outcome.game, seat := chance.choice(to_act))
        action = choosers[seat](seen, chance) if choosers else chance.choice(legal_actions(seen))
        yield (outcome := act(outcome.game, seat, action, shuffle))
