"""The rules of Parcellus, its house bots, and `Simulation` to play them out. They need only the standard library."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .rules.illegal import IllegalAction
    from .simulation.position import Simulation

__all__ = ["IllegalAction", "Simulation"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Every module of the engine comes through here, and most importers want only the rules.
        if name in __all__:
            from .simulation import position

            return getattr(position, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
