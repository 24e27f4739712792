"""One move of a bot in a simulated game, with its dice fixed. A replay asks in the same way, and so gets the same."""

import random
from typing import TYPE_CHECKING

from parcellus_client import engine
from parcellus_client.answer import Json
from parcellus_client.game import Action
from parcellus_client.kit.asking import Bot, BotFault, ask
from parcellus_client.kit.loading import BotNotLoaded
from parcellus_client.kit.simulated import game_of

if TYPE_CHECKING:
    from parcellus_client.engine import Simulation


def house_bot(spec: str) -> str:
    """Its name as the engine spells it. Raises `BotNotLoaded` or `EngineMissing`."""
    known = engine.house_bots()
    if (name := spec.strip().lower()) not in known:
        raise BotNotLoaded(spec, f"the house bots are {', '.join(known)}")
    return name


def take_turn(bot: Bot | str, sim: "Simulation", seat: int, game_id: str) -> tuple[Action | Json, "Simulation"]:
    """A function's or a house bot's action, and the position after it. Raises `BotFault`."""
    # For each move, so that one bot's throws never depend on how many another has made.
    dice = f"{game_id}/{sim.game.seq}"
    if isinstance(bot, str):
        chosen = sim.house_action(bot, seat, random.Random(dice))
        return chosen, sim.apply(seat, chosen)
    game = game_of(sim, seat)
    random.seed(dice)
    action = ask(bot, game)
    try:
        return action, engine.after_move(sim, seat, action)
    except engine.MoveRefused as error:
        raise BotFault(game, f"The rules refuse its move: {error}.") from error
