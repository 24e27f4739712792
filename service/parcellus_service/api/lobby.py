"""Routes for finding a game, and for games that have not begun."""

from typing import Any

from parcellus_engine.bots import PREFIX

from ..games.setup import lobby
from ..games.setup.rematch import rematch
from ..games.store.card_table import lock_table
from ..games.views.game_view import game_view
from ..games.views.viewer import ONLOOKER
from ..players.player import get_player
from ..schemas.games import Filling
from . import outputs, queries
from .routing import Call, Routes

routes = Routes("Lobby")
_CREATOR_ONLY = ("not_creator", "game_started", "game_over")


@routes.add("GET", "/v1/lobby", outputs.Games, query=queries.LobbyQuery())
def list_lobby(call: Call) -> Any:
    """Games with an open seat

    Those that have waited longest come first. `you` is null.
    """
    with call.store.read() as tx:
        return {"games": [game_view(table, ONLOOKER) for table in lobby.open_tables(tx, call.query["limit"])]}


@routes.add("POST", "/v1/games/<game_id>/join", outputs.Game, refusals=("no_open_seat", "already_seated"))
def join_game(call: Call, game_id: str) -> Any:
    """Take an open seat"""
    with call.store.write() as tx:
        return call.view(lobby.join(tx, lock_table(tx, game_id), get_player(tx, call.player_id)))


@routes.add("POST", "/v1/games/<game_id>/cancel", outputs.Game, refusals=_CREATOR_ONLY)
def call_off_game(call: Call, game_id: str) -> Any:
    """Call off a waiting game that I started"""
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        return call.view(lobby.call_off(tx, table, table.seat_of(call.player_id)))


@routes.add("POST", "/v1/games/<game_id>/fill", outputs.Game, body=Filling(), refusals=(*_CREATOR_ONLY, "no_open_seat"))
def fill_seat(call: Call, game_id: str) -> Any:
    """Give an empty or unanswered seat in my game to a house bot"""
    with call.store.write() as tx:
        table, level = lock_table(tx, game_id), call.body["opponent"].removeprefix(PREFIX)
        return call.view(lobby.fill(tx, table, table.seat_of(call.player_id), level, call.body.get("seat")))


@routes.add("POST", "/v1/games/<game_id>/rematch", outputs.Game, status=201, refusals=("game_not_over", "no_rematch"))
def ask_for_rematch(call: Call, game_id: str) -> Any:
    """Play again with the same players and rules

    The first to ask takes seat 0 and invites the others. Whoever asks later gets the same game, and accepts it.
    """
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        table = rematch(tx, table, table.seat_of(call.player_id))
    call.answer_headers["Location"] = f"/v1/games/{table.id}"
    return call.view(table)
