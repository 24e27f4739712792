"""The greedy account's clubs, its season, and the players on the leaderboard."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from benchmarks.loads import HOUSE
from benchmarks.wire import Line
from parcellus_service.seasons.starting import MOST_PLAYERS, MOST_ROUNDS

LARGEST_SEASON = {"name": "é" * 60, "rounds": MOST_ROUNDS}
# A whole page, of the leaderboard and of a player's history.
_RATED = 100


@dataclass
class League:
    """Both clubs have the same 60 members. All rounds of the `season` of `club` are dealt, and none is over."""

    club: str
    link_token: str
    season: str
    # One of its games, at which the organiser does not sit.
    game: str
    # For starting seasons in.
    idle_club: str
    # In seconds, for each that was started there: until its first game was made, and until it was answered.
    starts: list[tuple[float, float]] = field(default_factory=list)


async def found(line: Line, organiser: str) -> League:
    signed_up = [await line.call("POST", "/v1/players", "", {"name": f"member{it}"}) for it in range(_RATED)]
    tokens = [it["token"] for it in signed_up]
    for token in [*tokens, *[organiser] * _RATED]:
        game = await line.call("POST", "/v1/games", token, {"opponents": HOUSE, "rated": True})
        await line.call("POST", f"/v1/games/{game['id']}/actions", token, {"type": "resign"})
    club, idle_club = clubs = [await line.call("POST", "/v1/clubs", organiser, {"name": it}) for it in ("One", "Two")]
    for link_token in map(_link_token, clubs):
        for token in tokens[: MOST_PLAYERS - 1]:
            await line.call("POST", f"/v1/club-invites/{link_token}/join", token)
    terms = {**LARGEST_SEASON, "round_seconds": 1}
    season = await line.call("POST", f"/v1/clubs/{club['id']}/seasons", organiser, terms)
    while sum(len(it["games"]) for it in season["rounds"]) < MOST_ROUNDS * MOST_PLAYERS // 3:
        await asyncio.sleep(0.5)
        season = await line.call("GET", f"/v1/seasons/{season['id']}", organiser)
    game = next(it["id"] for it in season["rounds"][0]["games"] if it["your_seat"] is None)
    return League(club["id"], _link_token(club), season["id"], game, idle_club["id"])


def _link_token(club: Any) -> str:
    return str(club["invite_url"].rpartition("/")[2])
