"""The ways in which sending fails. A failure's text is logged and stored, so it never quotes the notice's words."""

import traceback
from datetime import timedelta
from pathlib import Path


class _NotNow(Exception):
    def __init__(self, reason: str, not_for: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.not_for = not_for


class Deferred(_NotNow):
    """This notice could not go now. Others may."""


class Postponed(Exception):
    """Nothing is wrong, but this notice is to follow another."""


class Unreachable(_NotNow):
    """No notice can go through this channel now."""


class Unconfirmed(Exception):
    """The receiver had all of it, and we could not stay for the answer. It counts as sent."""


class Refused(Exception):
    """The recipient will never take this notice."""


class Gone(Refused):
    """The receiver asks never to be called again."""


def whereabouts(error: BaseException) -> str:
    """An unforeseen error by its type and place. Its message is left out, as that may hold a card or a code."""
    frames = traceback.extract_tb(error.__traceback__)[::-1][:8]
    return f"{type(error).__name__} at " + " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
