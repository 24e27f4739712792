"""The form for a new game, with the choice whether it is rated."""

from marshmallow import ValidationError

from ..wording import _
from . import fields as our
from .forms import FirstGame, GameChoices


def _read_yes_or_no(text: str) -> bool:
    if text not in ("yes", "no"):
        raise ValidationError(_("Choose one of these."))
    return text == "yes"


class GameForm(GameChoices):
    rated = our.Read(_read_yes_or_no)


class FirstGameForm(GameForm, FirstGame):
    pass
