"""What a player may ask of a club."""

from typing import Any, ClassVar

from marshmallow import validate

from ..players.unconfirmed_mail import INVITATIONS_A_DAY
from ..wording import later
from .checking import Body
from .fields import Items, Read, about, text
from .talk import title


def name(description: str, **options: Any) -> Read:
    """A club's or a season's name, which is tidied as a game's title is."""
    return title(description, **options)


class NewClub(Body):
    example: ClassVar = {"name": "Sunday club"}
    name = name("Mail to those who have not joined shows it without its links.", required=True)


class ClubChanges(Body):
    example: ClassVar = {"name": "Monday club"}
    name = name("Its new name.")
    organiser = text("The name of the member who is to run it. They are told, and its link is renewed.")


class ClubInvitations(Body):
    example: ClassVar = {"addresses": ["di@example.org", "ed@example.org"]}
    addresses = Items(
        text("An e-mail address."),
        most=INVITATIONS_A_DAY,
        required=True,
        validate=validate.Length(
            1, INVITATIONS_A_DAY, error=later("Give from {min} to {max} addresses. For more, send the club's link.")
        ),
        metadata=about("If any is refused, nobody is invited."),
    )
