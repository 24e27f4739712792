"""A log that positions share, so that a move adds to it without copying it."""

from collections.abc import Callable
from typing import Any

from ..rules.events import Event

Events = tuple[Event, ...]
# What went before, and the latest events. A guess starts from a function, since few callers ever read its past.
History = tuple["History | Callable[[], Events] | None", Events]


def latest(history: History, count: int) -> Events:
    """The last `count` events, or all if there are fewer."""
    pieces: list[Events] = []
    earlier: Any = history
    found = 0
    while earlier is not None and found < count:
        earlier, events = (None, earlier()) if callable(earlier) else earlier
        pieces.append(events)
        found += len(events)
    return tuple([event for events in reversed(pieces) for event in events][max(0, found - count) :])
