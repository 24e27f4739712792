"""Routes for ratings."""

from typing import Any

from msgspec.structs import asdict

from ..ratings.history import history
from ..ratings.leaderboard import leaderboard, profile_of
from . import queries
from .outputs.ratings import Leaderboard, PlayerProfile, RatingHistory
from .routing import Call, Routes

routes = Routes("Ratings")


@routes.add("GET", "/v1/leaderboard", Leaderboard, query=queries.LeaderboardQuery(), refusals=("not_found",))
def get_leaderboard(call: Call) -> Any:
    """Those who have played rated games, best first"""
    with call.store.read() as tx:
        entries, cursor = leaderboard(tx, call.query["kind"], call.query["limit"], call.query.get("cursor"))
    return {"players": entries, "next": cursor}


@routes.add("GET", "/v1/players/<name>", PlayerProfile)
def get_player(call: Call, name: str) -> Any:
    """A player's rating, and my record against them

    For myself, a house bot, anyone on a leaderboard and anyone in a club of mine.
    """
    with call.store.read() as tx:
        profile = profile_of(tx, call.player_id, name)
    record = profile.record
    return {**asdict(profile.entry), "record": record and {"games": record.games, **record._asdict()}}


@routes.add("GET", "/v1/players/<name>/ratings", RatingHistory, query=queries.HistoryQuery())
def list_ratings(call: Call, name: str) -> Any:
    """A player's rating after each rated game, newest first

    A house bot's rating is fixed, so its list is empty.
    """
    cursor = int(call.query["cursor"]) if "cursor" in call.query else None
    with call.store.read() as tx:
        points, more = history(tx, call.player_id, profile_of(tx, call.player_id, name), call.query["limit"], cursor)
    return {"ratings": points, "next": more and str(more)}
