"""What answers about talk and mutes hold."""

from typing import ClassVar

from marshmallow import fields

from ...schemas.fields import about
from .base import Output


class Message(Output):
    example: ClassVar = {"id": 3, "seat": 0, "at": "2030-01-01T08:41:00Z", "text": "Well played!"}
    id = fields.Integer(required=True, metadata=about("Rises within a game, from 1. There may be gaps."))
    seat = fields.Integer(required=True, metadata=about("Who said it."))
    at = fields.DateTime(required=True, metadata=about("When."))
    text = fields.String(required=True, metadata=about("One line of plain text. Escape it before you put it in HTML."))


class MessagesPage(Output):
    example: ClassVar = {"messages": [Message.example], "next": None}
    messages = fields.List(fields.Nested(Message), required=True)
    next = fields.Integer(required=True, allow_none=True, metadata=about("The `after` of the next page, or null."))


class Mute(Output):
    name = fields.String(required=True, metadata=about("The player's present name."))


class Mutes(Output):
    example: ClassVar = {"mutes": [{"name": "cy"}]}
    mutes = fields.List(fields.Nested(Mute), required=True)
