"""The forms of the pages for clubs and seasons."""

import re

from marshmallow import ValidationError, fields

from parcellus_engine.rules.options import PRESETS

from ..refusals.values import Invalid
from ..seasons.starting import DEFAULT_ROUND_SECONDS, MOST_ROUNDS
from ..wording import _
from . import clubs
from . import fields as our
from .checking import Input, checked
from .forms import CLOCKS, TARGETS, option

SEASON_CLOCKS = {value: seconds for value, seconds in CLOCKS.items() if seconds}
ROUND_WAITS = {str(it): it for it in (3600, 86400, 3 * 86400, 7 * 86400, DEFAULT_ROUND_SECONDS, 30 * 86400)}

# Room for the most addresses that one form may invite, each with a long name.
_LONGEST_LIST = 4000
_QUOTED_NAME = re.compile(r'"[^"@\n]*"')
_BETWEEN_PEOPLE = re.compile(r"[,;\r\n]")
_WORD = re.compile(r"[^\s<>()\[\]\"]+")
_DOMAIN = re.compile(r"\w\.\w\w")


def addresses_in(pasted: str) -> list[str]:
    """From a list as a mail program, a spreadsheet or a person writes it. Raises `Invalid` at `addresses`.

    Names beside addresses are dropped. What may be a mistyped address is kept, so that it is refused and not lost.
    """
    if len(pasted) > _LONGEST_LIST:
        raise Invalid.at("addresses", _("That list is too long. To invite so many, send the club's link."))
    found = []
    for person in _BETWEEN_PEOPLE.split(_QUOTED_NAME.sub(" ", pasted)):
        words = [word.removeprefix("mailto:").rstrip(".") for word in _WORD.findall(person)]
        if "@" in person:
            found += [word for word in words if "@" in word or ("<" not in person and _DOMAIN.search(word))]
        elif words:
            found.append(person.strip())
    addresses: list[str] = checked(clubs.ClubInvitations(), {"addresses": list(dict.fromkeys(found))})["addresses"]
    return addresses


def _read_rounds(text: str) -> int:
    if text not in map(str, range(1, MOST_ROUNDS + 1)):
        raise ValidationError(_("Give a number from 1 to {most}.", most=MOST_ROUNDS))
    return int(text)


class FirstClub(Input):
    """`name` is the organiser's own, if they are new here."""

    name = our.name()
    club = clubs.name("The club's name.")


class SeasonChoices(Input):
    name = clubs.name("The season's name.")
    rounds = our.Read(_read_rounds)
    players = fields.List(fields.String())
    length = option(TARGETS)
    preset = option(PRESETS)
    clock = option(SEASON_CLOCKS)
    wait = option(ROUND_WAITS)
    rated = fields.Boolean()
