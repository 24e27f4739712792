"""Refusals of a request, a form or a reply before it reaches a game or an account."""

from dataclasses import dataclass

from . import Refusal


@dataclass
class TooLarge(Refusal):
    code = "too_large"
    most_kib: int


class DatabaseAway(Refusal):
    code = "unavailable"

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "2"}


class ServerFault(Refusal):
    code = "internal"


@dataclass
class ChannelRefusal(Refusal):
    """One that only a single place in one channel can meet. That place words it, through the wording layer."""

    sentence: str


class Malformed(ChannelRefusal):
    code = "malformed"


class Unauthenticated(ChannelRefusal):
    code = "unauthenticated"


class StaleForm(ChannelRefusal):
    code = "stale_form"


class NothingThere(ChannelRefusal):
    code = "not_found"


class WrongMethod(ChannelRefusal):
    code = "method_not_allowed"


class TooSlow(ChannelRefusal):
    code = "too_slow"


class UrlTooLong(ChannelRefusal):
    code = "too_large"

    @property
    def status(self) -> int:
        return 414


class NoTurnNamed(ChannelRefusal):
    code = "not_your_turn"


class NoCodeSent(ChannelRefusal):
    code = "rate_limited"


class NotYet(ChannelRefusal):
    code = "wrong_phase"


class BadRequest(ChannelRefusal):
    """What was asked for makes no sense as a whole, so the fault belongs to no one field."""

    code = "invalid"
