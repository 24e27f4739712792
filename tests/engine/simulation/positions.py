from dataclasses import asdict
from random import Random

from parcellus_engine import Simulation
from tests.support.club import FIXED_DECK


def positions(rules, seed):
    """Every position of one game that is played at random."""
    chance, sim = Random(seed), Simulation.new(rules=asdict(rules), seed=seed)
    yield sim
    while sim.winner is None:
        seat = chance.choice(sim.to_act)
        yield (sim := sim.apply(seat, chance.choice(sim.actions(seat))))


def giving(deck=FIXED_DECK, seed=0, **rules):
    return Simulation.new(rules=rules, setup={"first_dealer": 0, "decks": [deck]}, seed=seed)


def playing(deck=FIXED_DECK, seed=0, **rules):
    """Each seat has given its first three cards, and seat 1 is to move. See `FIXED_DECK` for the hands."""
    sim = giving(deck, seed, **rules)
    for seat in range(3):
        sim = sim.apply(seat, {"type": "give", "cards": deck[6 * seat : 6 * seat + 3]})
    return sim


def after(sim, moves):
    for move in moves.split():
        sim = sim.apply(sim.to_act[0], {"type": "pass"} if move == "pass" else {"type": "play", "card": move})
    return sim


def to_next_deal(sim, pick=0):
    number = sim.deal_number
    while sim.deal_number == number:
        sim = sim.apply(sim.to_act[0], sim.actions(sim.to_act[0])[pick])
    return sim
