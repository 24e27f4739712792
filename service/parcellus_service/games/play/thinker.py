"""`hard` in a process of its own, so that its thinking holds up no request. One line of JSON asks, and one answers."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from random import Random

import msgspec

from parcellus_engine.bots.hard import hard
from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.view import View, legal_actions

_QUESTION = msgspec.json.Decoder(tuple[View, list[Facts]])
_HUNG_SECONDS = 20


class Thinker:
    """The process starts at the first question, and ends when its input does, so it cannot outlive the server."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def choose(self, seen: View, events: Sequence[Facts]) -> Action:
        """Raises `OSError` if the process fails. The next question then starts another."""
        pipe = subprocess.PIPE
        command = [sys.executable, "-P", "-m", __name__]
        # Its errors could quote cards, so they go nowhere.
        process = self._process or subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, watchdog = process, threading.Timer(_HUNG_SECONDS, process.kill)
        watchdog.start()
        try:
            process.stdin.write(msgspec.json.encode((seen, events)) + b"\n")
            process.stdin.flush()
            return legal_actions(seen)[int(process.stdout.readline())]
        except (OSError, ValueError) as error:
            self.close()
            raise OSError(f"the process of house:hard ended with status {process.returncode}") from error
        finally:
            watchdog.cancel()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with contextlib.suppress(OSError):
                process.communicate()


def _answer_questions() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    chance = Random()
    for line in sys.stdin.buffer:
        seen, events = _QUESTION.decode(line)
        print(legal_actions(seen).index(hard(seen, events, chance)), flush=True)


if __name__ == "__main__":
    _answer_questions()
