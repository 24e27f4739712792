"""The serving process's line to the thinking process, whose work therefore holds up no request."""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

import msgspec

from parcellus_engine.rules.actions import Action
from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.events import Event
from parcellus_engine.rules.view import View, legal_actions

from ..store.event_format import encode
from .questions import Choose, Failed, Judged, JudgeSome, Question, ReadLog

_COMMAND = (sys.executable, "-P", "-m", f"{__package__}.process")
_HUNG_SECONDS = 20


class Thinker:
    """The process starts at the first question, and ends when its input does, so it cannot outlive the server.

    Questions go one at a time. Each raises `OSError` if it fails, and the next starts another process if need be.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._line = threading.Lock()
        # Moves and hints that are being thought about, or are about to be.
        self.choosing = 0

    def choose(self, level: str, seen: View, events: Sequence[Facts], seed: int | None = None) -> Action:
        self.choosing += 1
        try:
            place: int = self._ask(Choose(level, seen, list(events), seed), int)
        finally:
            self.choosing -= 1
        return legal_actions(seen)[place]

    def read_log(self, slot: int, after: int, events: Sequence[Event]) -> bool:
        """False if the process is a new one, which lacks the earlier pages."""
        page = [(event.type, encode(event)["data"]) for event in events]
        return bool(self._ask(ReadLog(slot, after, page), int) == after + len(page))

    def judge_some(self, slot: int, seat: int) -> Judged | None:
        """None if the process is a new one, which lacks the log."""
        judged: Judged | None = self._ask(JudgeSome(slot, seat), Judged | None)
        return judged

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with contextlib.suppress(OSError):
                process.communicate()

    def _ask(self, question: Question, kind: Any) -> Any:
        with self._line:
            line = self._exchange(msgspec.json.encode(question))
        try:
            return msgspec.json.decode(line, type=kind)
        except msgspec.ValidationError:
            raise OSError(f"the thinking process met {msgspec.json.decode(line, type=Failed).fault}") from None

    def _exchange(self, question: bytes) -> bytes:
        pipe = subprocess.PIPE
        # Its errors could quote cards, so they go nowhere.
        process = self._process or subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, watchdog, line = process, threading.Timer(_HUNG_SECONDS, process.kill), b""
        watchdog.start()
        try:
            with contextlib.suppress(OSError, ValueError):
                process.stdin.write(question + b"\n")
                process.stdin.flush()
                line = process.stdout.readline()
        finally:
            watchdog.cancel()
            # Also when the asker is cut off, or the next one would get this answer.
            if not line.endswith(b"\n"):
                self.close()
        if not line.endswith(b"\n"):
            raise OSError(f"the thinking process ended with status {process.returncode}")
        return line
