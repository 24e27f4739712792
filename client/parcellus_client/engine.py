"""The client's only way to the engine. That may not be installed, so it is imported when it is first needed."""

from typing import TYPE_CHECKING

from parcellus_client.answer import Json
from parcellus_client.game import Action

if TYPE_CHECKING:
    from parcellus_engine import Simulation as Simulation

_INSTALL = "In a checkout of Parcellus: pip install ./engine"


class EngineMissing(Exception):
    def __init__(self) -> None:
        super().__init__(f"This needs the package parcellus-engine. {_INSTALL}")


class MoveRefused(Exception):
    """The message is the engine's reason."""


def advice_on(error: BaseException) -> str:
    """For the end of a message about a bot's error: what to install, if it could not import the engine."""
    missing = isinstance(error, ModuleNotFoundError) and error.name == "parcellus_engine"
    return f". {_INSTALL}" if missing else ""


def house_bots() -> list[str]:
    """Their names, weakest first. Raises `EngineMissing`."""
    _simulation()
    from parcellus_engine.bots import BOTS, PREFIX

    return [PREFIX + level for level in BOTS]


def new_game(
    preset: str | None, rules: Json | None, setup: Json | None = None, seed: str = "", game_id: str = ""
) -> "Simulation":
    """Raises `EngineMissing`, or `ValueError` for a faulty preset, rule or setup."""
    return _simulation().new("standard" if preset is None else preset, rules, setup, seed, game_id=game_id)


def after_move(sim: "Simulation", seat: int, action: Action | Json) -> "Simulation":
    """Raises `MoveRefused`."""
    from parcellus_engine.rules.illegal import IllegalAction

    try:
        return sim.apply(seat, action)
    except IllegalAction as error:
        raise MoveRefused(str(error)) from error


def _simulation() -> "type[Simulation]":
    try:
        # An engine from before there were simulations fails here too.
        from parcellus_engine import Simulation
    except ImportError as error:
        raise EngineMissing from error
    return Simulation
