"""What can be wrong with one value that a player gives, and the refusal that lists such faults by field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from . import Refusal

PrivateNetwork = Literal["loopback", "link-local", "private"]


class BadValue(ValueError):
    """Raised by a function that reads a value, and does not know which field it is from."""


@dataclass
class Invalid(Refusal):
    """A fault is text if a channel's schema has worded it already."""

    code = "invalid"
    faults: Mapping[str, Sequence[BadValue | str]]

    @classmethod
    def at(cls, field: str, fault: BadValue | str) -> Self:
        return cls({field: [fault]})


@dataclass
class NameLength(BadValue):
    most: int


@dataclass
class NameCharacter(BadValue):
    character: str


@dataclass
class NameReserved(BadValue):
    name: str


@dataclass
class BadAddress(BadValue):
    why: Literal["too_long", "encoded_word", "no_dot", "several"]


@dataclass
class AddressSyntax(BadValue):
    # From the library that checks addresses, which has only English.
    diagnosis: str


@dataclass
class UnknownTimeZone(BadValue):
    text: str


class AbsenceInPast(BadValue):
    pass


@dataclass
class AbsenceTooLong(BadValue):
    most_days: int


@dataclass
class UrlCharacters(BadValue):
    most: int


class UrlHost(BadValue):
    pass


class UrlScheme(BadValue):
    pass


class UrlNotHttps(BadValue):
    pass


class UrlWithLogin(BadValue):
    pass


class NotBase64(BadValue):
    pass


@dataclass
class KeyLength(BadValue):
    wanted: int
    given: int


class NotOnCurve(BadValue):
    pass


@dataclass
class UrlNotPublic(BadValue):
    network: PrivateNetwork


@dataclass
class OpponentTwice(BadValue):
    opponent: str


@dataclass
class OpponentIsMe(BadValue):
    opponent: str


class SeatNeeded(BadValue):
    pass


class NotAGuest(BadValue):
    pass


@dataclass
class OpponentAddress(BadValue):
    opponent: str
    fault: BadValue


class TakeWithoutOrder(BadValue):
    pass


class KeyUsed(BadValue):
    """An `Idempotency-Key` that came with another game before."""


class KeyUsedForMessage(BadValue):
    """An `Idempotency-Key` that came with other words before."""


class MutingOneself(BadValue):
    pass


@dataclass
class TextBlank(BadValue):
    most: int


@dataclass
class TextTooLong(BadValue):
    length: int
    most: int


@dataclass
class UnknownLanguage(BadValue):
    text: str
