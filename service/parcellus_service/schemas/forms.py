"""The pages' forms. Where the API takes the same thing, a form is its schema, or is made of its fields."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from parcellus_engine.bots import BOTS, PREFIX
from parcellus_engine.rules.options import PRESETS, Rules

from ..addresses import address_key
from ..games.setup.creation import DEFAULT_TURN_SECONDS
from ..players.tokens import MAX_LABEL_LENGTH
from ..wording import _, ngettext
from . import fields as our
from .checking import Input
from .players import NewToken, PlayerChanges

TARGETS = {"short": 12, "full": Rules().target}
OPPONENTS = ("friend", "open", *(PREFIX + level for level in BOTS))
CLOCKS = {str(seconds or "none"): seconds for seconds in (300, 3600, 86400, DEFAULT_TURN_SECONDS, 7 * 86400, None)}

# The settings page shows these first, and any other switch after them.
_FIRST_SWITCHES = ("notify_email", "auto_pass")
_CHANGES = PlayerChanges().fields
SWITCHES = {name: field for name in (*_FIRST_SWITCHES, *_CHANGES) if isinstance(field := _CHANGES[name], our.Switch)}


def _option(options: Mapping[str, Any]) -> our.Read:
    """Radio buttons: what each sends, and what that stands for."""

    def read(text: str) -> Any:
        if text not in options:
            raise ValidationError(_("Choose one of these."))
        return options[text]

    return our.Read(read)


def _read_friend(text: str) -> str:
    if not text:
        raise ValidationError(_("Give a player's name or an e-mail address."))
    return text


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValidationError(_("Give the day as year-month-day, such as 2030-01-31.")) from None


class GameChoices(Input):
    seat1 = _option({opponent: opponent for opponent in OPPONENTS})
    seat2 = _option({opponent: opponent for opponent in OPPONENTS})
    friend1 = our.Read(_read_friend)
    friend2 = our.Read(_read_friend)
    length = _option(TARGETS)
    preset = _option(PRESETS)
    clock = _option(CLOCKS)


class Invitation(Input):
    friend1 = our.address("The player on the left.")
    friend2 = our.address("The player on the right.")
    length = _option({length: length for length in TARGETS})


class InvitationSoFar(Invitation):
    """Put aside while its sender logs in."""

    friend1 = our.address("The player on the left.", allow_none=True)
    friend2 = our.address("The player on the right.", allow_none=True)


class FirstInvitation(Invitation):
    """From someone who has no confirmed address."""

    name = our.name()
    email = our.address("The sender's own.")

    @validates_schema
    def _three_people(self, form: dict[str, str], **options: Any) -> None:
        """Starting the game would refuse this too, but only after the wait for a code."""
        seen = {address_key(form["email"])}
        for field in ("friend1", "friend2"):
            if address_key(form[field]) in seen:
                raise ValidationError(_("Each of the three players needs an address of their own."), field)
            seen.add(address_key(form[field]))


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
