"""What answers about reviews and hints hold."""

from typing import Any, ClassVar, get_args

from marshmallow import fields, validate

from ...games.review.decisions import Chooser
from ...schemas.actions import AnyAction
from ...schemas.fields import about, choice
from .base import Output

_PLAY, _PASS = {"type": "play", "card": "KC"}, {"type": "pass"}


def _chance(description: str) -> Any:
    return fields.Float(required=True, validate=validate.Range(0, 1), metadata=about(description))


class JudgedAction(Output):
    type = choice(("give", "play", "pass"), "As in an action, which this is but for its `turn`.", required=True)
    card = fields.String(metadata=about("With `play`."))
    cards = fields.List(fields.String(), metadata=about("With `give`."))


class Option(Output):
    action = fields.Nested(JudgedAction, required=True)
    win_chance = _chance("My chance of winning the game after it.")


class Decision(Output):
    seq = fields.Integer(required=True, metadata=about("Of the event that the action made."))
    deal = fields.Integer(required=True, metadata=about("The deal's number."))
    hand = fields.List(fields.String(), required=True, metadata=about("What I held before the action."))
    top = fields.String(required=True, allow_none=True, metadata=about("The parcel's top card, or null when giving."))
    worth = fields.Integer(required=True, metadata=about("The parcel's points, or 0 when giving."))
    pass_takes = fields.Boolean(required=True, metadata=about("Whether a pass took the parcel, or would have."))
    chosen = fields.Nested(JudgedAction, required=True)
    win_chance = _chance("That of the chosen action.")
    options = fields.List(fields.Nested(Option), required=True, metadata=about("Every legal action, best first."))
    loss = _chance("The best `win_chance` less the chosen one's.")
    noise = fields.Float(required=True, metadata=about("A loss this small may be the review's own error."))
    mistake = fields.Boolean(required=True, metadata=about("True only if the loss is beyond the noise."))
    by = choice(get_args(Chooser), "Who chose: I did, my standing order, or the stand-in.", required=True)


class Review(Output):
    example: ClassVar = {
        "seat": 0,
        "won": False,
        "rough": False,
        "costliest": [17],
        "decisions": [
            {
                "seq": 17,
                "deal": 1,
                "hand": ["9D", "JH", "KC", "AH"],
                "top": "QC",
                "worth": 2,
                "pass_takes": False,
                "chosen": _PLAY,
                "win_chance": 0.2914,
                "options": [{"action": _PASS, "win_chance": 0.3702}, {"action": _PLAY, "win_chance": 0.2914}],
                "loss": 0.0788,
                "noise": 0.03,
                "mistake": True,
                "by": "you",
            }
        ],
    }
    seat = fields.Integer(required=True, metadata=about("Mine."))
    won = fields.Boolean(required=True, allow_none=True, metadata=about("Null if the game was abandoned."))
    rough = fields.Boolean(
        required=True, metadata=about("The target is so high that early chances are judged as in a shorter game.")
    )
    costliest = fields.List(
        fields.Integer(), required=True, metadata=about("The `seq` of up to three mistakes `by` me, worst first.")
    )
    decisions = fields.List(
        fields.Nested(Decision), required=True, metadata=about("Each turn of my seat that had a choice, in order.")
    )


class Hint(Output):
    example: ClassVar = {"action": AnyAction.example}
    action = fields.Nested(AnyAction, required=True, metadata=about("One of `you.turn.actions`, ready to post."))
