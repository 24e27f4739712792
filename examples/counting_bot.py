"""A kit bot that counts cards, under any rules: parcellus bot run examples/counting_bot.py

It guesses the hidden cards from all that its seat has seen, tries each move in each guess, and lets `house:medium` play
the rest of the deal. It makes the move that did best. It needs the engine as well as the client.
"""

from random import Random

from parcellus_client import Action, Game
from parcellus_engine import Simulation

GUESSES = 16
# What the end of the game counts for, in points.
WIN = 6


def choose(game: Game) -> Action:
    assert game.turn and game.you
    me, rng = game.you.seat, Random(game.seq)
    if game.turn.offers("give"):
        return game.turn.give(sorted(game.you.hand, key=rank)[:3])
    # Two cards of one colour and rank play alike, so one of them is enough to try.
    actions = list({kind(action): action for action in game.turn.actions}.values())
    if len(actions) == 1:
        return actions[0]
    # Every move meets the same guesses, so the luck of the cards cancels out between them.
    guesses = [Simulation.guess(game, game.events, rng) for _ in range(GUESSES)]
    return max(actions, key=lambda action: sum(lead(play_out(sim, me, action), me) for sim in guesses))


def rank(card: str) -> int:
    return ["9", "10", "J", "Q", "K", "A"].index(card[:-1])


def kind(action: Action) -> object:
    card = action.card
    return card if card in (None, "JH") else (card[:-1], card[-1] in "DH")


def play_out(start: Simulation, me: int, action: Action) -> Simulation:
    sim = start.apply(me, action)
    while sim.winner is None and sim.deal_number == start.deal_number:
        seat = sim.to_act[0]
        sim = sim.apply(seat, sim.house_action("medium", seat))
    return sim


def lead(sim: Simulation, me: int) -> float:
    """My points above the average, and some more or fewer if the game is decided."""
    result = 0 if sim.winner is None else WIN if sim.winner == me else -WIN
    return sim.scores[me] - sum(sim.scores) / 3 + result
