"""Waking those in this process who wait for a change: long polls and workers."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

OUTBOX = "outbox"
WEBHOOKS = "webhooks"
PUSHES = "pushes"
HOUSE = "house"
REVIEWS = "reviews"
SEASONS = "seasons"


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


class Wakeups:
    def __init__(self) -> None:
        self._bells: dict[str, set[threading.Event]] = {}
        self._lock = threading.Lock()
        self.closed = False
        self.polls = 0

    def wake(self, topics: Iterable[str]) -> None:
        with self._lock:
            bells = [bell for topic in topics for bell in self._bells.get(topic, ())]
        for bell in bells:
            bell.set()

    def wake_all(self) -> None:
        self.wake(list(self._bells))

    def close(self) -> None:
        """End every wait, now and from now on, so that the server can stop."""
        self.closed = True
        self.wake_all()

    @contextmanager
    def listening(self, topic: str) -> Iterator[threading.Event]:
        bell = threading.Event()
        with self._lock:
            self._bells.setdefault(topic, set()).add(bell)
        try:
            yield bell
        finally:
            with self._lock:
                self._bells[topic].discard(bell)
                if not self._bells[topic]:
                    del self._bells[topic]

    def poll(self, topic: str, seconds: float, look: Callable[[], T], ready: Callable[[T], bool]) -> T:
        until = time.monotonic() + seconds
        # Listening starts before the first look, so that a change in between is not missed.
        with self.listening(topic) as bell:
            while True:
                bell.clear()
                found = look()
                left = until - time.monotonic()
                if ready(found) or left <= 0 or self.closed:
                    return found
                self.polls += 1
                try:
                    bell.wait(left)
                finally:
                    self.polls -= 1
