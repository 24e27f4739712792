"""The body of an action: one schema for each `type`."""

from dataclasses import dataclass
from typing import Any, ClassVar, cast

from marshmallow import Schema, ValidationError, fields

from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play
from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.state import GIFT_SIZE

from ..games.submit import AnyTime
from ..wording import _
from . import fields as our
from .checking import Body


@dataclass(frozen=True, slots=True)
class Posted:
    turn: str | None
    action: Action
    then: Cards | None
    take: bool


def _type(name: str) -> fields.String:
    return fields.String(required=True, metadata={"enum": [name]})


class TurnAnswer(Body):
    turn = our.text("The id from `you.turn`.", required=True)


class AcceptAction(TurnAnswer):
    type = _type("accept")


class DeclineAction(TurnAnswer):
    type = _type("decline")


class GiveAction(TurnAnswer):
    type = _type("give")
    cards = our.different_cards(GIFT_SIZE, required=True)


class ParcelAnswer(TurnAnswer):
    then = our.order(
        "A standing order: at each of my later turns in this parcel, play the first of these that fits, else pass."
    )
    take = our.Flag(metadata=our.about("Only with `then`: the order passes whenever that takes the parcel."))


class PlayAction(ParcelAnswer):
    type = _type("play")
    card = our.card(required=True)


class PassAction(ParcelAnswer):
    type = _type("pass")


class ResignAction(Body):
    type = _type("resign")


class ReturnAction(Body):
    type = _type("return")


class CancelOrderAction(Body):
    type = _type("cancel_order")


SCHEMAS: dict[str, Schema] = {
    "accept": AcceptAction(),
    "decline": DeclineAction(),
    "give": GiveAction(),
    "play": PlayAction(),
    "pass": PassAction(),
    "resign": ResignAction(),
    "return": ReturnAction(),
    "cancel_order": CancelOrderAction(),
}
_ACTIONS = {kind.type: kind for kind in (Accept, Decline, Give, Play, Pass)}


class AnyAction(Body):
    """Hands the body to the schema of its `type`."""

    example: ClassVar = {"type": "play", "card": "KC", "turn": "k3v9x2mq7d-1-17"}

    def load(self, data: Any, **options: Any) -> Posted | AnyTime:
        kind = data.get("type")
        if not isinstance(kind, str) or kind not in SCHEMAS:
            raise ValidationError({"type": [_("Must be one of: {choices}.", choices=", ".join(SCHEMAS))]})
        # What to say of a missing turn depends on whether the game is over, so that is left to the route.
        found = SCHEMAS[kind].load(data, partial=None if "turn" in data else ("turn",))
        del found["type"]
        if kind not in _ACTIONS:
            return cast(AnyTime, kind)
        turn, then, take = found.pop("turn", None), found.pop("then", None), found.pop("take", False)
        return Posted(turn, _ACTIONS[kind](**found), None if then is None else tuple(then), take)
