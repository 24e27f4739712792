"""What a player may ask of a new game."""

from dataclasses import replace
from typing import Any, ClassVar, get_args

from marshmallow import ValidationError, fields, validate

from parcellus_engine.bots import BOTS, PREFIX
from parcellus_engine.rules import options
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.state import OnDecline, Setup

from ..games.setup.creation import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, Proposal
from ..games.setup.offers import house_level
from ..wording import _, later
from . import fields as our
from . import talk
from .checking import Body
from .fields import about, choice

_OPPONENT = (
    "a player's name, an address, `invite:link` (for whoever has `invite_url`), `open` (for anyone, in the lobby), "
    "`house:easy`, `house:medium`, `house:hard` or `house:master`."
)


def _opponent(description: str, *checks: Any, **options: Any) -> fields.String:
    length = validate.Length(1, 320, error=later("Length must be between {min} and {max}."))
    return our.text(description, validate=[length, *checks], **options)


def _no_unknown_bot(opponent: str) -> None:
    if opponent.strip().lower().startswith(PREFIX) and house_level(opponent) is None:
        raise ValidationError(_("Must be one of: {choices}.", choices=", ".join(PREFIX + level for level in BOTS)))


class RuleChanges(Body):
    climb = choice(get_args(options.Climb), "Which ranks fit on the top card.")
    bonus = choice(get_args(options.Bonus), "Who gets a deal's bonus.")
    empty_hand = choice(get_args(options.EmptyHand), "Whether a seat with no cards can still take a parcel.")
    giving = choice(get_args(options.Giving), "Where the three cards go.")
    finish = choice(get_args(options.Finish), "When the winner is looked for.")
    target = our.Whole(1, options.MAX_TARGET, metadata=about("The score that wins."))


class PracticeSetup(Body):
    first_dealer = our.Whole(0, 2, metadata=about("Drawn by lot if left out."))
    decks = our.Items(
        our.different_cards(len(DECK)),
        most=None,
        metadata=about("One a deal: six cards for each seat in order, then the reserve, top first."),
    )


class NewGame(Body):
    example: ClassVar = {"opponents": ["house:easy", "house:medium"], "rules": {"target": 12}}
    opponents = our.Items(
        _opponent("An opponent."),
        required=True,
        validate=validate.Length(equal=2, error=later("Name exactly two opponents.")),
        metadata=about(f"Seats 1 and 2, each {_OPPONENT}"),
    )
    on_decline = choice(
        get_args(OnDecline),
        "`abandon` ends the game. With `reopen` the seat becomes empty, and I am asked to fill it.",
        load_default="abandon",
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
    rated = our.Flag(
        load_default=False,
        metadata=about(
            "Whether its result changes its players' ratings. That needs a target of at least 12, a `turn_seconds` of "
            "at least 60, and no `setup`."
        ),
    )
    setup = fields.Nested(PracticeSetup)
    title = talk.title("A name for the game. Invitations and the lobby show it without its links.", allow_none=True)
    note = talk.message("My first message, which the invitations show without its links.", allow_none=True)


class Filling(Body):
    example: ClassVar = {"opponent": "house:medium", "seat": 2}
    opponent = _opponent(f"Who gets the seat: {_OPPONENT}", _no_unknown_bot, load_default="house:medium")
    seat = our.Whole(
        1, 2, metadata=about("Only for a house bot may it be left out, which is every seat that is not taken.")
    )


def proposal_in(body: dict[str, Any]) -> Proposal:
    rules = replace(options.PRESETS[body["preset"]], **body.get("rules", {}))
    given = body.get("setup")
    setup = None if given is None else Setup(given.get("first_dealer"), tuple(map(tuple, given.get("decks", ()))))
    words = body.get("title"), body.get("note")
    opponents, seconds = tuple(body["opponents"]), body["turn_seconds"]
    return Proposal(opponents, rules, seconds, setup, *words, body["on_decline"], body.get("rated", False))
