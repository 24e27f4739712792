"""Lengths of time as people type them: `90s`, `36h`, `2 weeks`, `for a day`."""

import re

from parcellus_client.cards import normalised

__all__ = ["UNITS", "DurationError", "MissingUnit", "UnreadableDuration", "read_duration"]

UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}

_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
# A unit is known by its first letter, so "m" is a minute. A month has no fixed length, and is not read.
_IN_DIGITS = re.compile(r"(?P<count>\d{1,12}) ?(?P<unit>[smhdw]|(?:sec|second|min|minute|hr|hour|day|wk|week)s?)?")
# Only with the longer units in full: "a second" is a figure of speech, and "an d" is a slip.
_IN_WORDS = re.compile(rf"(?P<count>{'|'.join(_NUMBERS)}) (?P<unit>hour|day|week)s?")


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
    words = normalised(text).removeprefix("for ")
    found = _IN_DIGITS.fullmatch(words) or _IN_WORDS.fullmatch(words)
    if not found:
        raise UnreadableDuration(text)
    count = _NUMBERS.get(found["count"]) or int(found["count"])
    if not found["unit"]:
        raise MissingUnit(count)
    return count * UNITS[found["unit"][0]]
