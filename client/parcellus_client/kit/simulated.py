"""Showing a bot a simulated game. The engine is not imported, so the client works without it."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from parcellus_client.answer import Json
from parcellus_client.game import Game


class Simulated(Protocol):
    """What is needed of `parcellus_engine.Simulation`."""

    def view(self, seat: int) -> Json: ...

    def events(self, seat: int) -> Sequence[Json]: ...


def game_of(sim: Simulated, seat: int) -> Game:
    """The game that a server would show this seat's bot."""
    return Game.from_json(sim.view(seat)).with_events(partial(sim.events, seat))
