"""Rates that a node counts in memory, so that a flood costs the database nothing and no IP address is stored."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta

from .refusals.channels import TooLarge
from .refusals.players import Limit, LimitReached
from .steady import SteadyClock

# The network address of whoever is asking, while a request is handled.
caller: ContextVar[str] = ContextVar("caller", default="")


@dataclass(frozen=True, slots=True)
class Rate:
    """`burst` at once, and then one more in each `every` seconds."""

    what: Limit
    burst: int
    every: float


@dataclass(frozen=True, slots=True)
class Crowd:
    """The most requests that may wait at once."""

    what: Limit
    most: int


REQUESTS_OF_TOKEN = Rate("requests_of_token", 2000, 1 / 50)
REQUESTS_OF_ADDRESS = Rate("requests_of_address", 5000, 1 / 200)
SIGN_UPS = Rate("sign_ups", 50, 60)
CODE_TRIES = Rate("code_tries", 30, 20)
LOGINS = Rate("logins", 30, 20)
MESSAGES = Rate("messages", 60, 2)
PUSH_SUBSCRIBING = Rate("push_subscribing", 30, 60)
HINTS = Rate("hints", 120, 1)
LONG_POLLS_AT_ONCE = 50
# One address cannot use up a link's share, nor one link the node's.
REQUESTS_OF_ONLOOKER = Rate("requests_of_onlooker", 500, 1 / 20)
REQUESTS_OF_LINK = Rate("requests_of_link", 2000, 1 / 100)
ONLOOKERS_OF_ADDRESS = Crowd("onlookers_of_address", 50)
ONLOOKERS_OF_LINK = Crowd("onlookers_of_link", 200)
ONLOOKERS = Crowd("onlookers", 1000)

MAX_BODY_BYTES = 64 * 1024
_MOST_KEYS = 100_000


def check_body_size(size: int | None) -> None:
    if size and size > MAX_BODY_BYTES:
        raise TooLarge(MAX_BODY_BYTES // 1024)


class Limits:
    def __init__(self, enabled: bool, clock: Callable[[], datetime]) -> None:
        self._enabled, self._clock = enabled, SteadyClock(clock)
        # For each rate and key, the time at which its whole burst will be free again.
        self._free_at: dict[tuple[str, str], float] = {}
        self._polls: Counter[tuple[str, str]] = Counter()
        self._lock = threading.Lock()

    def spend(self, rate: Rate, key: str | None = None) -> None:
        """Count one against the key, or else the caller's address. Raises `LimitReached` if there is no room."""
        if not self._enabled:
            return
        place = (rate.what, key or caller.get())
        with self._lock:
            now = self._clock().timestamp()
            free_at = max(self._free_at.pop(place, now), now)
            wait = free_at - now - (rate.burst - 1) * rate.every
            self._free_at[place] = free_at if wait > 0 else free_at + rate.every
            if len(self._free_at) > _MOST_KEYS:
                # They are in order of last use, so this forgets the quieter half.
                self._free_at = dict(list(self._free_at.items())[_MOST_KEYS // 2 :])
        if wait > 0:
            raise LimitReached(rate.what, rate.burst, timedelta(seconds=wait))

    def polling(self, who: str) -> AbstractContextManager[None]:
        return self.among(Crowd("long_polls", LONG_POLLS_AT_ONCE), who)

    @contextmanager
    def among(self, crowd: Crowd, key: str) -> Iterator[None]:
        """Hold one of the key's places. Raises `LimitReached` if there is none."""
        place = (crowd.what, key)
        with self._lock:
            if self._enabled and self._polls[place] >= crowd.most:
                raise LimitReached(crowd.what, crowd.most, timedelta(seconds=5))
            self._polls[place] += 1
        try:
            yield
        finally:
            with self._lock:
                self._polls[place] -= 1
                if not self._polls[place]:
                    del self._polls[place]
