"""What a player may say of themselves."""

from typing import ClassVar, get_args

from marshmallow import validate

from ..players.player import Kind
from ..players.times import read_time_zone
from ..players.tokens import MAX_LABEL_LENGTH
from ..players.webhooks import Format
from ..webhook_urls import read_webhook_url
from ..wording import later
from ..wording.catalogues import read_language
from . import fields as our
from .checking import Body
from .fields import about, choice


class NewPlayer(Body):
    example: ClassVar = {"name": "ann", "email": "ann@example.org"}
    name = our.name(required=True)
    email = our.address("Gets a code to confirm it, and from then on your turns.", allow_none=True)
    kind = choice(get_args(Kind), "Sets the defaults of `auto_accept` and `auto_pass`.", load_default="human")
    signup_code = our.text(
        "Needed if the host has set one. The token of a table's link with a free seat does too.", allow_none=True
    )
    language = our.Read(
        read_language, metadata=about("A language's code or name. The default is the best in `Accept-Language`.")
    )


class Settings(Body):
    """The settings that are stored and shown just as they are given.

    PLAYER, its description and the page's switches are made from these. Each needs a field of `Player` and a column.
    """

    auto_accept = our.Switch(
        later("Accept invitations for me"),
        later("Anyone who knows your name can then start a game with you. Rated games still wait for your answer."),
        metadata=about(
            "Accept invitations at once, except to rated games.",
            shown="Invitations are accepted at once, except to rated games.",
            sample=False,
        ),
    )
    auto_pass = our.Switch(
        later("Pass for me when no card fits"),
        later("Games go faster, but the speed of that pass can tell the others that nothing fitted."),
        metadata=about(
            "Pass at once when no card fits. It is logged like any pass, but its speed can tell the others that "
            "nothing fitted.",
            shown="You pass at once when no card fits.",
            sample=True,
        ),
    )
    language = our.Read(
        read_language,
        metadata=about(
            "A language's code or name, for my pages, mail and notifications. The API follows `Accept-Language`.",
            shown="The code of the language of your pages, mail and notifications.",
            sample="en",
        ),
    )
    time_zone = our.Read(
        read_time_zone,
        allow_none=True,
        metadata=about(
            "An IANA name. Mail gives times in it.",
            shown="In which mail gives times. Null is UTC.",
            sample="Europe/Oslo",
        ),
    )
    webhook_format = choice(
        get_args(Format),
        "`standard` is signed JSON with the game. The others are a line of chat.",
        metadata={"shown": "`standard`, `discord`, `slack` or `ntfy`.", "sample": "standard"},
    )


SETTINGS = Settings().fields


class PlayerChanges(Settings):
    example: ClassVar = {"auto_pass": False}
    name = our.name()
    email = our.address(
        "A new, unconfirmed or bounced address is sent a code. Until that is confirmed, my confirmed address goes on "
        "working, and giving it again calls the change off. Null removes both.",
        allow_none=True,
    )
    notify_email = our.Switch(
        later("Mail me"),
        later("Invitations, turns and results."),
        metadata=about("Mail invitations, turns and results."),
    )
    away_until = our.moment(
        "Hold my deadlines until then, at most 30 days ahead. A turn's first absence gives it its whole time again; a "
        "later one only pauses it. Invitations are not held. A rated game or a season's is held for 30 days in all.",
        allow_none=True,
    )
    webhook_url = our.Read(
        read_webhook_url,
        allow_none=True,
        metadata=about("Told of turns and results. Setting it makes a new secret. Null removes it.", pattern="^ *[hH]"),
    )


class MailedCode(Body):
    example: ClassVar = {"code": "7k2m-x9q4-hd3t-0bwn"}
    code = our.text("From the line `Code: …`. It lasts 30 minutes and works once.", required=True)


class LoginCode(MailedCode):
    join = our.Flag(
        load_default=False,
        metadata=about(
            "Send a guest's token too. The guest's games go to the player who logs in, and the guest's tokens end."
        ),
    )


class Login(Body):
    example: ClassVar = {"email": "ann@example.org"}
    email = our.address("A player's confirmed address.", required=True)


class NewToken(Body):
    example: ClassVar = {"label": "laptop"}
    label = our.text(
        "To tell tokens apart.",
        validate=validate.Length(max=MAX_LABEL_LENGTH, error=later("Longer than maximum length {max}.")),
        allow_none=True,
    )
