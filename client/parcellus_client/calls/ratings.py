"""The calls of `Client` that read ratings."""

from functools import partial

from parcellus_client.calls.connection import Connection, given, segment
from parcellus_client.leaderboard import Rating, RatingPoint
from parcellus_client.page import Page, read_page


class RatingCalls(Connection):
    def leaderboard(self, kind: str = "human", *, limit: int | None = None, cursor: str | None = None) -> Page[Rating]:
        """A page of the players of one kind, `human` or `bot`, best first. The house is among the bots."""
        query = given(kind=kind, limit=limit, cursor=cursor)
        return self._request("GET", "/leaderboard", partial(read_page, Rating, "players"), query=query)

    def rating(self, name: str) -> Rating:
        """One player's row, wherever it is on the board, with my record against them."""
        return self._request("GET", f"/players/{segment(name)}", Rating.from_json)

    def rating_history(self, name: str, *, limit: int | None = None, cursor: str | None = None) -> Page[RatingPoint]:
        """A page of a player's rating after each rated game, newest first."""
        path, query = f"/players/{segment(name)}/ratings", given(limit=limit, cursor=cursor)
        return self._request("GET", path, partial(read_page, RatingPoint, "ratings"), query=query)
