"""Answers about a player's account."""

from typing import Any, ClassVar

from marshmallow import fields

from ...schemas.fields import choice
from ...schemas.players import SETTINGS
from .. import examples
from .base import Note, Output, described, many


def _setting(given: fields.Field[Any]) -> Any:
    kind = next((kind for kind in (fields.Boolean, fields.Integer) if isinstance(given, kind)), fields.String)
    return described(kind, given.metadata["shown"], null=given.allow_none)


class Player(Output):
    example: ClassVar = examples.PLAYER
    id = described(fields.String, "It outlasts a change of name, and is the `player` of your seats.")
    name = described(fields.String, "What the others see.")
    kind = choice(("human", "bot"), "As given at sign-up.", required=True)
    email = described(fields.String, "Never shown to others.", null=True)
    email_confirmed = described(fields.Boolean, "Turns are mailed only to a confirmed address.")
    previous_email = described(
        fields.String,
        "While a new `email` is unconfirmed, the confirmed one. It still logs in and gets the mail.",
        null=True,
    )
    email_bounced = described(
        fields.Boolean, "Mail to it failed for good. Give it again, or another, and confirm that."
    )
    email_stopped = described(
        fields.Boolean, "You unsubscribed. Set `notify_email`, and confirm the code that it sends."
    )
    notify_email = described(fields.Boolean, "Invitations, turns and results are mailed.")
    away_until = described(fields.DateTime, "Your deadlines are held until then.", null=True)
    webhook_url = described(fields.String, "Told of turns and results.", null=True)
    webhook_off = described(fields.String, "Why it was switched off. Set `webhook_url` to switch it on.", null=True)
    webhook_secret = described(fields.String, "Signs deliveries. Only in the answer that sets the URL.", always=False)

    class Meta(Output.Meta):
        include: ClassVar = {name: _setting(field) for name, field in SETTINGS.items()}


class Credentials(Output):
    example: ClassVar = {"player": examples.PLAYER, "token": examples.SECRET}
    player = fields.Nested(Player, required=True)
    token = described(fields.String, "Shown only now. Send it as `Authorization: Bearer TOKEN`.")


class Token(Output):
    id = described(fields.String, "For revoking it.")
    label = described(fields.String, "What it is for.", null=True)
    created_at = described(fields.DateTime, "When it was made.")
    current = described(fields.Boolean, "This request was made with it.")


class IssuedToken(Token):
    example: ClassVar = {**examples.TOKEN, "current": False, "token": examples.SECRET}
    token = described(fields.String, "Shown only now.")


class Tokens(Output):
    example: ClassVar = {"tokens": [examples.TOKEN]}
    tokens = many(Token)


class Delivery(Output):
    id = described(fields.String, "Its `webhook-id` is this with `msg_` in front.")
    type = described(fields.String, "`turn`, `game_over` or `test`.")
    game_id = described(fields.String, "The game that it tells of.", null=True)
    created_at = described(fields.DateTime, "When it was queued.")
    state = described(fields.String, "`pending`, `sent`, `dropped` (it lost its point), `refused` or `set_aside`.")
    attempts = described(fields.Integer, "Tries so far.")
    error = described(fields.String, "Why the last try failed.", null=True)


class Deliveries(Output):
    example: ClassVar = {"deliveries": [examples.DELIVERY]}
    deliveries = many(Delivery)


class LoginAsked(Note):
    example: ClassVar = {
        "detail": "If a player has confirmed this address, a code is on its way to it.",
        "limited": False,
    }
    limited = described(fields.Boolean, "No code was sent, because too many have been asked for with this address.")


class CodeOwner(Output):
    example: ClassVar = {name: examples.PLAYER[name] for name in ("id", "name")}
    id = described(fields.String, "The player's id.")
    name = described(fields.String, "The player's name.")
