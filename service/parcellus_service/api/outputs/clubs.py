"""What answers about clubs hold."""

from typing import ClassVar, get_args

from marshmallow import fields

from ...clubs.views import InvitationState
from ...schemas.fields import about, choice
from .base import Output


class ClubInvitation(Output):
    id = fields.String(required=True, metadata=about("For withdrawing it."))
    to = fields.String(required=True, metadata=about("The address, as it was typed."))
    state = choice(
        get_args(InvitationState),
        "One that is `declined` can still be accepted. It is `undelivered` if the address takes no mail from us.",
        required=True,
    )
    expires_at = fields.DateTime(required=True, metadata=about("It cannot be accepted after this."))


class Club(Output):
    example: ClassVar = {
        "id": "c8m2x5vq7r",
        "name": "Sunday club",
        "created_at": "2030-01-01T08:00:00Z",
        "organiser": "ann",
        "members": ["ann", "bo", "cy"],
        "sitting_out": ["cy"],
        "invite_url": "https://parcellus.example/clubs/join/an-example-and-no-real-token",
        "invitations": [
            {"id": "n4d9w1ks6t", "to": "di@example.org", "state": "open", "expires_at": "2030-01-31T08:05:00Z"}
        ],
    }
    id = fields.String(required=True, metadata=about("It outlasts a change of name."))
    name = fields.String(required=True, metadata=about("One line of plain text. Escape it before you put it in HTML."))
    created_at = fields.DateTime(required=True, metadata=about("When it was made."))
    organiser = fields.String(required=True, metadata=about("The name of the member who runs it."))
    members = fields.List(fields.String(), required=True, metadata=about("Names, in the order of joining."))
    sitting_out = fields.List(fields.String(), required=True, metadata=about("Who will sit the next season out."))
    invite_url = fields.String(
        required=True, allow_none=True, metadata=about("Whoever has it can join. Null except for the organiser.")
    )
    invitations = fields.List(
        fields.Nested(ClubInvitation),
        required=True,
        allow_none=True,
        metadata=about("Those by address that can still be accepted. Null except for the organiser."),
    )


class ClubsPage(Output):
    example: ClassVar = {"clubs": [Club.example], "next": None}
    clubs = fields.List(fields.Nested(Club), required=True)
    next = fields.String(required=True, allow_none=True, metadata=about("The `cursor` of the next page, or null."))


class ClubPreview(Output):
    example: ClassVar = {"name": "Sunday club", "organiser": "ann", "member_count": 3}
    name = fields.String(required=True, metadata=about("The club's name."))
    organiser = fields.String(required=True, metadata=about("The name of the member who runs it."))
    member_count = fields.Integer(required=True, metadata=about("The organiser is one of them."))
