"""One process of the local arena. It plays the groups that it is sent."""

import ctypes
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from parcellus_client.arena.local import Plan, play_group
from parcellus_client.arena.outcome import ArenaStopped, Played

# Ample for a game to the highest target.
_ROOM_FOR_MOVES = 2**20


class Whereabouts(ctypes.Structure):
    """Which bot is running, or -1, in memory that the arena can read after a crash. While it loads, `seq` is 0."""

    _fields_ = (
        ("entrant", ctypes.c_int),
        ("game", ctypes.c_int),
        ("seq", ctypes.c_int),
        ("moves", ctypes.c_char * _ROOM_FOR_MOVES),
    )

    def note(self, entrant: int, game: int, seq: int, moves: bytes) -> None:
        self.entrant, self.game, self.seq, self.moves = entrant, game, seq, moves[:_ROOM_FOR_MOVES]


class GroupPlayed(NamedTuple):
    """After a `fault`, `games` has those before it."""

    games: list[Played]
    fault: ArenaStopped | None


def work(plan: Plan, pipe: "Connection[GroupPlayed, int]", whereabouts: Whereabouts) -> None:
    _settle_in()
    with suppress(EOFError, ConnectionError):
        while True:
            group, games, fault = pipe.recv(), [], None
            try:
                for played in play_group(plan, group, whereabouts.note):
                    games.append(played)
            except ArenaStopped as error:
                fault = error
            whereabouts.note(-1, 0, 0, b"")
            pipe.send(GroupPlayed(games, fault))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.pop("PYTHONSAFEPATH", None)  # It was for this process's start, and not for a bot's own programs.
    # What a bot prints must not mix with the report.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # So that a bot which crashes the interpreter, or is ended for hanging, shows where it was.
    faulthandler.enable(all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An arena that is killed cannot end a bot that hangs."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
