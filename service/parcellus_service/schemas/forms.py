"""The pages' forms. Where the API takes the same thing, a form is its schema, or is made of its fields."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from marshmallow import ValidationError, fields

from parcellus_engine.bots import BOTS, PREFIX
from parcellus_engine.rules.options import PRESETS, Rules

from ..addresses import read_address
from ..games.setup.creation import DEFAULT_TURN_SECONDS
from ..games.setup.offers import LINK, LOBBY
from ..players.names import MAX_LENGTH
from ..players.tokens import MAX_LABEL_LENGTH
from ..refusals.values import NameLength
from ..wording import _, ngettext
from . import fields as our
from . import talk
from .checking import Input
from .players import NewToken, PlayerChanges

TARGETS = {"short": 12, "full": Rules().target}
FRIEND = "friend"
OPPONENTS = (LINK, FRIEND, LOBBY, *(PREFIX + level for level in BOTS))
# Before the name of someone who is offered because I have played them.
PLAYED = "player:"
CLOCKS = {str(seconds or "none"): seconds for seconds in (300, 3600, 86400, DEFAULT_TURN_SECONDS, 7 * 86400, None)}

_LONGEST_NAME_TYPED = 2 * MAX_LENGTH

# The settings page shows these first, and any other switch after them.
_FIRST_SWITCHES = ("notify_email", "auto_pass")
_CHANGES = PlayerChanges().fields
SWITCHES = {name: field for name in (*_FIRST_SWITCHES, *_CHANGES) if isinstance(field := _CHANGES[name], our.Switch)}


def option(options: Mapping[str, Any]) -> our.Read:
    """Radio buttons: what each sends, and what that stands for."""

    def read(text: str) -> Any:
        if text not in options:
            raise ValidationError(_("Choose one of these."))
        return options[text]

    return our.Read(read)


def _read_opponent(text: str) -> str:
    if text not in OPPONENTS and not text.startswith(PLAYED):
        raise ValidationError(_("Choose one of these."))
    return text


def _read_friend(text: str) -> str:
    if not text:
        raise ValidationError(_("Give a player's name or an e-mail address."))
    # As an address book copies it: Jo Li <jo@example.org>
    text = found[1] if (found := re.fullmatch(r"[^<>]*<([^<>]*@[^<>]*)>", text)) else text
    if "@" in text:
        read_address(text)
    elif len(text) > _LONGEST_NAME_TYPED:
        raise NameLength(MAX_LENGTH)
    return text


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValidationError(_("Give the day as year-month-day, such as 2030-01-31.")) from None


class Sitter(Input):
    """Who is to have one seat. `friend` is read only if `opponent` is that."""

    opponent = our.Read(_read_opponent)
    friend = our.Read(_read_friend)


class GameChoices(Input):
    seat1 = our.Read(_read_opponent)
    seat2 = our.Read(_read_opponent)
    friend1 = our.Read(_read_friend)
    friend2 = our.Read(_read_friend)
    length = option(TARGETS)
    preset = option(PRESETS)
    clock = option(CLOCKS)
    rated = option({"yes": True, "no": False})
    title = talk.title("A name for the game.", allow_none=True)
    note = talk.message("For the invitations.", allow_none=True)


class Newcomer(Input):
    name = our.name()
    email = our.address("Their own.", allow_none=True)


class FirstGame(GameChoices, Newcomer):
    pass


class Absence(Input):
    away_until = our.Read(_read_day)


class TokenLabel(NewToken):
    def handle_error(self, error: ValidationError, data: Any, **options: Any) -> None:
        """A form sends only text, so its length is all that can be wrong."""
        most = MAX_LABEL_LENGTH
        too_long = ngettext("A label has at most {n} character.", "A label has at most {n} characters.", most)
        raise ValidationError({"label": [too_long]})


class ChosenToken(Input):
    token = fields.String()


class ChosenGame(Input):
    game = fields.String()


class OwnName(Input):
    """Typed to confirm leaving. It is compared with the player's, so it need not be a good name."""

    name = fields.String()
