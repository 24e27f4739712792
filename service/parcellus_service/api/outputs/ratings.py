"""What answers about ratings hold."""

from typing import Any, ClassVar

from marshmallow import fields

from ...schemas.fields import about, choice
from .base import Output


def _whole(description: str, null: bool = False) -> Any:
    return fields.Integer(required=True, allow_none=null, metadata=about(description))


def _text(description: str, null: bool = False) -> Any:
    return fields.String(required=True, allow_none=null, metadata=about(description))


def _provisional() -> Any:
    return fields.Boolean(required=True, metadata=about("Too few games have been played for it to be sure."))


class RatedPlayer(Output):
    example: ClassVar[dict[str, Any]] = {
        **{"player": "5xq0d8vmr2k7a9tc", "name": "ann", "kind": "human"},
        **{"rating": 1620, "deviation": 71, "provisional": False, "games": 19, "wins": 9},
    }
    player = _text("An id that outlasts a change of name. Null for a house bot.", null=True)
    name = _text("The player's present name, or a house bot's.")
    kind = choice(("human", "bot", "house"), "Who plays.", required=True)
    rating = _whole("A newcomer starts from 1500. Null before the first rated game.", null=True)
    deviation = _whole("How far off it may be, as a standard deviation. Null with no rating.", null=True)
    provisional = _provisional()
    games = _whole("Rated games that have counted.")
    wins = _whole("Those in which they alone came first.")


class Leaderboard(Output):
    example: ClassVar = {"players": [RatedPlayer.example], "next": None}
    players = fields.List(fields.Nested(RatedPlayer), required=True)
    next = _text("The `cursor` of the next page, or null.", null=True)


class RecordAgainst(Output):
    games = _whole("The rated games in which we both sat.")
    ahead = _whole("Those in which I came ahead of them.")
    level = _whole("Those in which we shared a place.")
    behind = _whole("Those in which I came behind them.")


class PlayerProfile(RatedPlayer):
    example: ClassVar = {**RatedPlayer.example, "record": {"games": 4, "ahead": 1, "level": 0, "behind": 3}}
    record = fields.Nested(RecordAgainst, required=True, allow_none=True, metadata=about("Null for myself."))


class RatingPoint(Output):
    example: ClassVar = {
        **{"number": 19, "at": "2030-01-01T09:00:00Z", "game": "k3v9x2mq7d"},
        **{"before": 1603, "rating": 1620, "deviation": 71, "provisional": False},
    }
    number = _whole("Which of their rated games it was, from 1.")
    at = fields.DateTime(required=True, metadata=about("When it ended."))
    game = _text("Its id, if I sat in it.", null=True)
    before = _whole("Their rating before it.")
    rating = _whole("Their rating after it.")
    deviation = _whole("That rating's deviation.")
    provisional = _provisional()


class RatingHistory(Output):
    example: ClassVar = {"ratings": [RatingPoint.example], "next": None}
    ratings = fields.List(fields.Nested(RatingPoint), required=True)
    next = _text("The `cursor` of the next page, or null.", null=True)
