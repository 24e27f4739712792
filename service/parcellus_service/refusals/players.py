"""Refusals about a player's account, and their share of the server."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Literal

from . import Refusal

Limit = Literal[
    "requests_of_token",
    "requests_of_address",
    "sign_ups",
    "code_tries",
    "logins",
    "long_polls",
    "open_games",
    "invitations",
    "newcomers",
    "codes",
    "codes_of_player",
    "codes_of_address",
    "unconfirmed_mail",
    "joins",
    "tokens",
    "webhook_tests",
    "push_subscribing",
    "messages",
    "messages_a_day",
    "requests_of_onlooker",
    "requests_of_link",
    "onlookers_of_address",
    "onlookers_of_link",
    "onlookers",
    "hints",
    "reviews_waiting",
    "clubs",
    "seasons",
    "lane",
]


@dataclass
class SignupCodeNeeded(Refusal):
    code = "signup_code_needed"
    gave_one: bool


@dataclass
class NameTaken(Refusal):
    code = "name_taken"
    name: str


class EmailTaken(Refusal):
    code = "email_taken"


@dataclass
class WrongCode(Refusal):
    code = "wrong_code"
    for_login: bool
    lifetime: timedelta


@dataclass
class MisplacedCode(Refusal):
    """A live code, but not for what it was typed for."""

    code = "wrong_code"
    it_is: Literal["for_confirming", "for_logging_in", "another_players"]


class SignupLinkSpent(Refusal):
    code = "signup_code_needed"


class PlayerGone(Refusal):
    code = "unauthenticated"


@dataclass
class BothAtOneTable(Refusal):
    """A guest cannot join a player while the two have seats in a game that is not over."""

    code = "already_seated"
    guest: str
    player: str
    game_id: str
    dealt: bool


class NoSuchToken(Refusal):
    code = "not_found"


class NoWebhook(Refusal):
    code = "no_webhook"


class NoSuchSubscription(Refusal):
    code = "not_found"


@dataclass
class TooManySubscriptions(Refusal):
    code = "too_many"
    most: int


@dataclass
class LimitReached(Refusal):
    code = "rate_limited"
    limit: Limit
    most: int
    wait: timedelta

    @property
    def seconds(self) -> int:
        return max(1, ceil(self.wait.total_seconds()))

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}
