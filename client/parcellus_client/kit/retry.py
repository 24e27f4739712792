"""Riding out a server that is down or asks for a pause."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from parcellus_client.errors import NotReached, Refused

T = TypeVar("T")
Tell = Callable[[str], None]

FIRST_PAUSE = 0.25
LONGEST_PAUSE = 5.0
LONGEST_RETRY_AFTER = 86400.0


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Patience:
    """Repeats a call until it is answered. It gives up after `seconds` of pauses, not counting those for a 429."""

    tell: Tell
    sleep: Callable[[float], None] = time.sleep
    seconds: float = inf

    def __call__(self, call: Callable[[], T]) -> T:
        pause, waited, told = FIRST_PAUSE, 0.0, False
        while True:
            try:
                answer = call()
            except (NotReached, Refused) as error:
                status, asked = (error.status, error.retry_after) if isinstance(error, Refused) else (503, None)
                if status not in (429, 503) or waited >= self.seconds:
                    raise
                wait = max(pause, min(asked or 0, LONGEST_RETRY_AFTER))
                if not told:
                    self.tell(f"{error} " + (f"Waiting {wait:.0f} s." if asked else "Still trying."))
                self.sleep(wait)
                pause, told = min(2 * pause, LONGEST_PAUSE), True
                waited += 0 if status == 429 else wait
            else:
                if waited:
                    self.tell("The server is back.")
                return answer
