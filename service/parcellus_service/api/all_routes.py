"""Every route of the API."""

from typing import Any

from . import clubs, games, lobby, outputs, players, push, ratings, reviews, seasons, sharing, talk
from .routing import Call, Routes

server = Routes("Server")


@server.add("GET", "/healthz", outputs.Note, open=True)
def check_health(call: Call) -> Any:
    """Whether the server can serve"""
    call.store.check_health()
    return {"detail": "Serving."}


ALL_ROUTES = (
    players.routes,
    games.routes,
    lobby.routes,
    talk.routes,
    sharing.routes,
    reviews.routes,
    ratings.routes,
    clubs.routes,
    seasons.routes,
    push.routes,
    server,
)
