"""Lengths of time as people type them: `90s`, `36h`, `3d`."""

import re

__all__ = ["UNITS", "DurationError", "MissingUnit", "UnreadableDuration", "read_duration"]

UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}

_DURATION = re.compile(r"(?P<count>[0-9]{1,12}) ?(?P<unit>[smhdw]?)")


class DurationError(ValueError):
    """The text does not name a length of time for certain. The caller has the words for it."""


class UnreadableDuration(DurationError):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class MissingUnit(DurationError):
    """The text is only a number."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


def read_duration(text: str) -> int:
    """The seconds that the whole of `text` names. They may be none, or too many for a `timedelta`."""
    found = _DURATION.fullmatch(text.strip().lower())
    if not found:
        raise UnreadableDuration(text)
    if not found["unit"]:
        raise MissingUnit(int(found["count"]))
    return int(found["count"]) * UNITS[found["unit"]]
