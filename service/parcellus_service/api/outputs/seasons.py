"""What answers about seasons hold."""

from dataclasses import asdict
from typing import Any, ClassVar, get_args

from marshmallow import fields

from parcellus_engine.rules.options import Rules as Options

from ...schemas.fields import about, choice
from ...seasons.season import SeasonStatus
from .base import Output, described, many
from .games import Rules

STANDINGS_CSV = "place,name,points,played,wins,score\r\n1,ann,2,1,1,31\r\n"
GAMES_CSV = (
    "round,id,status,player_1,score_1,points_1,player_2,score_2,points_2,player_3,score_3,points_3,winner,"
    "note_1,note_2,note_3\r\n"
    "1,k3v9x2mq7d,finished,ann,31,2,bo,20,1,cy,14,0,ann,,,\r\n"
)
_SUMMARY: dict[str, Any] = {
    "id": "w5n8c1tq4h",
    "name": "Winter",
    "status": "finished",
    "rated": False,
    "round": 1,
    "planned_rounds": 1,
    "created_at": "2030-01-01T09:00:00Z",
    "finished_at": "2030-01-09T18:30:00Z",
}
_GAME: dict[str, Any] = {
    "id": "k3v9x2mq7d",
    "players": ["ann", "bo", "cy"],
    "status": "finished",
    "paused": False,
    "scores": [31, 20, 14],
    "winner": 0,
    "points": [2, 1, 0],
    "your_seat": 0,
    "places": [1, 2, 3],
    "resigned": [False, False, False],
    "stand_in": [False, False, False],
    "dropped": False,
    "to_act": [],
}
_STANDINGS = [
    {"place": 1, "name": "ann", "player": "a7d2k9m4x1c6v3b8", "points": 2, "played": 1, "wins": 1, "score": 31},
    {"place": 2, "name": "bo", "player": "b4h8n2r6t0w5y9e3", "points": 1, "played": 1, "wins": 0, "score": 20},
    {"place": 3, "name": "cy", "player": "c1f5j9p3s7z2g6q0", "points": 0, "played": 1, "wins": 0, "score": 14},
]


class SeasonGame(Output):
    id = described(fields.String, "The game's id. Every member of the club can watch it.")
    players = described(fields.List, "Names, by seat. A spare seat has a house bot.", fields.String())
    status = choice(("playing", "finished", "abandoned"), "In a finished season, as it was then.", required=True)
    paused = described(
        fields.Boolean, "The stand-in has every player's seat. It counts as it stands, until one returns."
    )
    scores = described(fields.List, "By seat.", fields.Integer())
    winner = described(fields.Integer, "The seat that won the game, even with the stand-in. See `places`.", null=True)
    points = described(fields.List, "Season points, by seat. Null while it does not count.", fields.Float(), null=True)
    your_seat = described(fields.Integer, "Null if you do not sit at this table.", null=True)
    places = described(fields.List, "By seat, from 1. Null while it does not count.", fields.Integer(), null=True)
    resigned = described(fields.List, "By seat, whether its player has resigned.", fields.Boolean())
    stand_in = described(fields.List, "By seat, whether the stand-in has it, as after resigning.", fields.Boolean())
    dropped = described(fields.Boolean, "The season ended while it was open, so it does not count.")
    to_act = described(fields.List, "The seats that it waits for. Empty once the season is finished.", fields.Integer())


class SeasonRound(Output):
    number = described(fields.Integer, "From 1.")
    games = many(SeasonGame)


class Standing(Output):
    place = described(fields.Integer, "From 1. Those who are level in points, wins and score share one.")
    name = described(fields.String, "The player's name.")
    player = described(fields.String, "Their id. Null for a guest who has joined another of these players.", null=True)
    points = described(fields.Float, "2, 1 or 0 from each game. Level players share theirs, so there are halves.")
    played = described(fields.Integer, "The games that count.")
    wins = described(fields.Integer, "First places that were not shared.")
    score = described(fields.Integer, "The total of those games' scores.")


class SeasonClub(Output):
    id = described(fields.String, "The club's id.")
    name = described(fields.String, "The club's name.")


class SeasonPart(Output):
    organises = described(fields.Boolean, "You organise the club, and may end the season.")
    plays = described(fields.Boolean, "You are one of the season's players.")
    sits_out = described(fields.Boolean, "You have asked not to be seated in further rounds.")


class SeasonSummary(Output):
    id = described(fields.String, "The season's id.")
    name = described(fields.String, "The organiser's name for it.")
    status = choice(get_args(SeasonStatus), "Once it is `finished`, its results never change.", required=True)
    rated = described(fields.Boolean, "Its games change their players' ratings.")
    round = described(fields.Integer, "The latest round that has started.")
    planned_rounds = described(fields.Integer, "As asked for. There are fewer if it is ended, or runs out of players.")
    created_at = described(fields.DateTime, "When it started.")
    finished_at = described(fields.DateTime, "When it ended.", null=True)


class Season(SeasonSummary):
    example: ClassVar = {
        **_SUMMARY,
        "club": {"id": "d6r2y8b4m0", "name": "Tuesday club"},
        "rules": asdict(Options()),
        "turn_seconds": 259200,
        "round_seconds": 1209600,
        "next_round_by": None,
        "ended_by_organiser": False,
        "left": [],
        "sitting_out": [],
        "you": {"organises": True, "plays": True, "sits_out": False},
        "rounds": [{"number": 1, "games": [_GAME]}],
        "standings": _STANDINGS,
    }
    club = fields.Nested(SeasonClub, required=True)
    rules = fields.Nested(Rules, required=True)
    turn_seconds = described(fields.Integer, "The time for each turn.")
    round_seconds = described(fields.Integer, "The longest that a round holds up the next.")
    next_round_by = described(
        fields.DateTime, "When the next round starts at the latest, if one is to come.", null=True
    )
    ended_by_organiser = described(fields.Boolean, "It was ended early. Games that were open then do not count.")
    left = described(fields.List, "While it runs, its players who can no longer be seated.", fields.String())
    sitting_out = described(fields.List, "While it runs, its players who sit out its further rounds.", fields.String())
    you = fields.Nested(SeasonPart, required=True)
    rounds = fields.List(fields.Nested(SeasonRound), required=True, metadata=about("Those that have started."))
    standings = fields.List(fields.Nested(Standing), required=True, metadata=about("By points, wins, then score."))


class SeasonsPage(Output):
    example: ClassVar = {"seasons": [_SUMMARY], "next": None}
    seasons = many(SeasonSummary)
    next = described(fields.String, "The `cursor` of the next page.", null=True)
