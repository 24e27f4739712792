"""The networks that ship with the engine. `make train` writes them, and each is read when it is first needed."""

from functools import cache
from importlib.resources import files

from .network import Network

PLAYER = "player.bin"
# Each learnt from games of its own, so their disagreement shows how far they can be trusted.
JUDGES = ("judge-1.bin", "judge-2.bin", "judge-3.bin")
# They were trained under every option, with targets up to this.
LONGEST_TARGET = 60


def packed(name: str) -> bytes:
    return (files(__package__) / name).read_bytes()


@cache
def network(name: str) -> Network:
    return Network(packed(name))
