"""What requests may hold."""

from dataclasses import replace
from typing import Any, ClassVar, get_args

from marshmallow import EXCLUDE, RAISE, Schema, fields, validate

from parcellus_engine.bots import BOTS, PREFIX
from parcellus_engine.rules import options
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.state import Setup, Status

from ..games.setup.creation import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, Proposal
from ..players.player import Kind
from ..players.times import read_time_zone
from ..players.tokens import MAX_LABEL_LENGTH
from ..players.webhooks import Format
from ..webhook_urls import read_webhook_url
from ..wording import later
from . import fields as our
from .fields import about, choice

MAX_WAIT = 50
MAX_LIMIT = 100
MAX_HEADER = 255
EVENTS_PAGE = 1000
_MAX_SEQ = 2**31 - 1


class Input(Schema):
    """marshmallow's own messages are replaced with ours, which can be translated."""

    error_messages: ClassVar = {"unknown": later("Unknown field."), "type": later("Invalid input type.")}  # type: ignore[misc]

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.error_messages["required"] = [later("Missing data for required field.")]
        field_obj.error_messages["null"] = [later("Field may not be null.")]
        if isinstance(field_obj, fields.List):
            field_obj.error_messages["invalid"] = [later("Not a valid list.")]
            self.on_bind_field(field_name, field_obj.inner)
        elif isinstance(field_obj, fields.String):
            field_obj.error_messages["invalid"] = [later("Not a valid string.")]


class Body(Input):
    example: ClassVar[dict[str, Any]] = {}

    class Meta:
        unknown = RAISE


class Query(Input):
    class Meta:
        unknown = EXCLUDE


class NewPlayer(Body):
    example: ClassVar = {"name": "ann", "email": "ann@example.org"}
    name = our.name(required=True)
    email = our.address("Gets a code to confirm it, and from then on your turns.", allow_none=True)
    kind = choice(get_args(Kind), "Sets the defaults of `auto_accept` and `auto_pass`.", load_default="human")
    signup_code = our.text("Needed if the host has set one.", allow_none=True)


class PlayerChanges(Body):
    example: ClassVar = {"auto_pass": False}
    name = our.name()
    email = our.address("A new, unconfirmed or bounced address is sent a code. Null removes it.", allow_none=True)
    auto_accept = our.Flag(metadata=about("Accept invitations at once."))
    auto_pass = our.Flag(
        metadata=about(
            "Pass at once when no card fits. It is logged like any pass, but its speed can tell the others that "
            "nothing fitted."
        )
    )
    notify_email = our.Flag(metadata=about("Mail invitations, turns and results."))
    away_until = our.moment("Hold my deadlines until then, plus one turn. At most 30 days ahead.", allow_none=True)
    webhook_url = our.Read(
        read_webhook_url,
        allow_none=True,
        metadata=about("Told of turns and results. Setting it makes a new secret. Null removes it.", pattern="^ *[hH]"),
    )
    webhook_format = choice(get_args(Format), "`standard` is signed JSON with the game. The others are a line of chat.")
    time_zone = our.Read(read_time_zone, allow_none=True, metadata=about("An IANA name. Mail gives times in it."))


class MailedCode(Body):
    example: ClassVar = {"code": "7k2m-x9q4-hd3t-0bwn"}
    code = our.text("From the line `Code: …`. It lasts 30 minutes and works once.", required=True)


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


class RuleChanges(Body):
    climb = choice(get_args(options.Climb), "Which ranks fit on the top card.")
    bonus = choice(get_args(options.Bonus), "Who gets a deal's bonus.")
    empty_hand = choice(get_args(options.EmptyHand), "Whether a seat with no cards can still take a parcel.")
    giving = choice(get_args(options.Giving), "Where the three cards go.")
    finish = choice(get_args(options.Finish), "When the winner is looked for.")
    target = our.Whole(1, options.MAX_TARGET, metadata=about("The score that wins."))


class PracticeSetup(Body):
    first_dealer = our.Whole(0, 2, metadata=about("Drawn by lot if left out."))
    decks = fields.List(
        our.different_cards(len(DECK)),
        metadata=about("One a deal: six cards for each seat in order, then the reserve, top first."),
    )


class NewGame(Body):
    example: ClassVar = {"opponents": ["house:easy", "house:medium"], "rules": {"target": 12}}
    opponents = fields.List(
        our.text(
            "An opponent.", validate=validate.Length(1, 320, error=later("Length must be between {min} and {max}."))
        ),
        required=True,
        validate=validate.Length(equal=2, error=later("Name exactly two opponents.")),
        metadata=about(
            "Seats 1 and 2: a player's name, an address, `open`, `house:easy`, `house:medium` or `house:hard`."
        ),
    )
    preset = choice(options.PRESETS, "The rules to start from.", load_default="standard")
    rules = fields.Nested(RuleChanges)
    turn_seconds = our.Whole(
        1,
        MAX_TURN_SECONDS,
        allow_none=True,
        load_default=DEFAULT_TURN_SECONDS,
        metadata=about("The time for each turn, or null for no clock."),
    )
    setup = fields.Nested(PracticeSetup)


class Filling(Body):
    example: ClassVar = {"opponent": "house:medium", "seat": 2}
    opponent = choice([PREFIX + level for level in BOTS], "The house bot.", load_default="house:medium")
    seat = our.Whole(1, 2, metadata=about("If left out, every seat that is empty or unanswered."))


def proposal_in(body: dict[str, Any]) -> Proposal:
    rules = replace(options.PRESETS[body["preset"]], **body.get("rules", {}))
    given = body.get("setup")
    setup = None if given is None else Setup(given.get("first_dealer"), tuple(map(tuple, given.get("decks", ()))))
    return Proposal(tuple(body["opponents"]), rules, body["turn_seconds"], setup)


def _wait() -> our.Seconds:
    return our.Seconds(MAX_WAIT, load_default=0, metadata=about(f"Seconds to wait; cut to {MAX_WAIT}."))


def _limit(default: int) -> our.Capped:
    return our.Capped(1, MAX_LIMIT, load_default=default, metadata=about(f"The most to list; cut to {MAX_LIMIT}."))


def _after(description: str, **options: Any) -> our.Capped:
    return our.Capped(0, _MAX_SEQ, metadata=about(description), **options)


class GamesQuery(Query):
    status = choice(get_args(Status), "Only games with this status.")
    limit = _limit(50)
    cursor = fields.String(
        validate=validate.Regexp("^([0-9a-z]{10})?$", error=later("Use the value of `next` from the page before.")),
        metadata=about("`next` from the page before."),
    )


class GameQuery(Query):
    after = _after("Answer as soon as `seq` is past this.", load_default=0)
    wait = _wait()


class TurnsQuery(Query):
    wait = _wait()
    limit = _limit(MAX_LIMIT)


class LobbyQuery(Query):
    limit = _limit(50)


class EventsQuery(Query):
    after = _after("Start after this `seq`.", load_default=0)


class RulesQuery(Query):
    preset = choice(options.PRESETS, "Which rules to tell.", load_default="standard")
