"""What an organiser may ask of a new season."""

from dataclasses import replace
from typing import Any, ClassVar

from marshmallow import fields

from parcellus_engine.rules import options

from ..games.setup.creation import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS
from ..seasons import starting
from ..seasons.starting import SeasonProposal
from ..wording import later
from . import clubs
from . import fields as our
from .checking import Body
from .fields import about, choice
from .games import RuleChanges


class NewSeason(Body):
    example: ClassVar = {"name": "Winter", "rounds": 4, "rules": {"target": 12}}
    name = clubs.name("The season's name.", required=True)
    rounds = our.Whole(1, starting.MOST_ROUNDS, required=True, metadata=about("Each player has one game in each."))
    players = our.Items(
        our.text("A member's name."),
        most=starting.MOST_PLAYERS,
        metadata=about(
            "If left out, every member who does not sit this season out.",
            minItems=starting.FEWEST_PLAYERS,
            maxItems=starting.MOST_PLAYERS,
        ),
    )
    round_seconds = our.Whole(
        1,
        starting.MAX_ROUND_SECONDS,
        load_default=starting.DEFAULT_ROUND_SECONDS,
        metadata=about("After this long the next round starts, even if a game is still open."),
    )
    rated = our.Flag(load_default=False, metadata=about("Whether its games change their players' ratings."))
    preset = choice(options.PRESETS, "The rules to start from.", load_default="standard")
    rules = fields.Nested(RuleChanges)
    turn_seconds = our.Whole(
        1,
        MAX_TURN_SECONDS,
        load_default=DEFAULT_TURN_SECONDS,
        metadata=about("The time for each turn. A season's games always have a clock, so that it ends."),
    )

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        super().on_bind_field(field_name, field_obj)
        if field_name == "turn_seconds":
            field_obj.error_messages["null"] = [later("A season needs a time limit for each turn, so that it ends.")]


def season_proposal_in(body: dict[str, Any]) -> SeasonProposal:
    return SeasonProposal(
        name=body["name"],
        rounds=body["rounds"],
        players=tuple(body["players"]) if "players" in body else None,
        round_seconds=body["round_seconds"],
        rated=body["rated"],
        rules=replace(options.PRESETS[body["preset"]], **body.get("rules", {})),
        turn_seconds=body["turn_seconds"],
    )
