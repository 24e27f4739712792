"""Routes for finding a game, and for games that have not begun."""

from typing import Any

from ..games.setup import invite_links, lobby, lobby_order, mending, standing_up
from ..games.setup.rematch import rematch
from ..games.store.card_table import CardTable, load_table, lock_table
from ..games.views.game_view import GameView, game_view
from ..games.views.seating import rematch_view
from ..games.views.viewer import MAY_JOIN, Viewer
from ..players.player import get_player
from ..schemas.games import Filling
from . import outputs, queries
from .long_lists import games_in_pieces
from .routing import Call, Routes

routes = Routes("Lobby")
_CREATOR_ONLY = ("not_creator", "game_started", "game_over")
_SITTING_DOWN = ("no_open_seat", "already_seated", "too_many")


@routes.add("GET", "/v1/lobby", outputs.GamesPage, query=queries.LobbyQuery())
def list_lobby(call: Call) -> Any:
    """Games with an open seat

    Each creator's five oldest come first, then each one's next five, and so on. Within such a round, those that have
    waited longest come first. `you` is null. A ladder table is a rated one at which only bots sit or are invited.
    """

    def if_open(table: CardTable) -> GameView | None:
        return game_view(table, MAY_JOIN) if lobby_order.is_open(table) else None

    ladder = {"true": True, "false": False}.get(call.query.get("ladder"))
    if ladder is None:
        with call.store.read() as tx:
            ladder = None if get_player(tx, call.player_id).kind == "bot" else False
    limit, after = call.query["limit"], call.query.get("cursor")
    game_ids, cursor = lobby_order.open_games(call.store, call.player_id, limit, after, ladder=ladder)
    return {"games": games_in_pieces(call.store, call.player_id, game_ids, if_open), "next": cursor}


@routes.add("POST", "/v1/games/<game_id>/join", outputs.Game, refusals=(*_SITTING_DOWN, "game_over"))
def join_game(call: Call, game_id: str) -> Any:
    """Take an open seat

    If I have turned down or given up a seat here that is still empty, I get that one back.
    """
    with call.store.write() as tx:
        return call.view(lobby.join(tx, game_id, call.player_id))


@routes.add("GET", "/v1/invites/<token>", outputs.Game, refusals=("no_open_seat",), open=True)
def get_invite(call: Call, token: str) -> Any:
    """The table that a link invites to

    `token` is the end of its `invite_url`. `you` is null. Looking changes nothing.
    """
    with call.store.read() as tx:
        link = invite_links.open_link(tx, token)
    if link.seat is None:
        raise link.spent
    return game_view(link.table, MAY_JOIN)


@routes.add("POST", "/v1/invites/<token>/join", outputs.Game, refusals=_SITTING_DOWN)
def join_by_link(call: Call, token: str) -> Any:
    """Take a seat by a link

    A repeat changes nothing. If I am also invited to this game, I take that seat and leave the link's free.
    """
    with call.store.write() as tx:
        return call.view(invite_links.join_by_link(tx, token, call.player_id))


@routes.add(
    "POST",
    "/v1/games/<game_id>/stand",
    outputs.Game,
    refusals=("not_guest", "not_seated", "resigned", "game_started", "game_over"),
)
def stand_up(call: Call, game_id: str) -> Any:
    """Give up my seat before the deal

    A seat from the lobby or a link is offered there again, and `you` is then null. For any other, the creator is asked
    to fill it. My messages in this game are deleted.
    """
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        table = standing_up.stand_up(tx, table, table.seat_of(call.player_id))
    seat = table.find_seat(call.player_id)
    return game_view(table, MAY_JOIN if seat is None else Viewer(seat))


@routes.add("POST", "/v1/games/<game_id>/cancel", outputs.Game, refusals=_CREATOR_ONLY)
def call_off_game(call: Call, game_id: str) -> Any:
    """Call off a waiting game that I started"""
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        return call.view(mending.call_off(tx, table, table.seat_of(call.player_id)))


@routes.add(
    "POST",
    "/v1/games/<game_id>/fill",
    outputs.Game,
    body=Filling(),
    refusals=(*_CREATOR_ONLY, "no_open_seat", "unknown_player", "email_not_confirmed", "too_many"),
)
def fill_seat(call: Call, game_id: str) -> Any:
    """Give a seat in my game that is not taken to someone else

    Whoever loses an invitation is told, and the others keep their seats. Unless it goes to a house bot, the table then
    waits seven days from now. A repeat changes nothing.
    """
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        by_seat = table.seat_of(call.player_id)
        return call.view(mending.fill(tx, table, by_seat, call.body["opponent"], call.body.get("seat")))


@routes.add("GET", "/v1/games/<game_id>/rematch", outputs.RematchState)
def get_rematch(call: Call, game_id: str) -> Any:
    """How a game's latest rematch stands

    All three players see the same, even one whose seat in it has gone to someone else.
    """
    with call.store.read() as tx:
        table = load_table(tx, game_id)
        call.viewer(table)
        return {"rematch": rematch_view(tx, table)}


@routes.add(
    "POST",
    "/v1/games/<game_id>/rematch",
    outputs.Game,
    status=201,
    refusals=("game_not_over", "no_rematch", "too_many"),
)
def ask_for_rematch(call: Call, game_id: str) -> Any:
    """Play again with the same players and rules

    The first to ask takes seat 0 and invites the others. Whoever asks later gets the same game, and accepts it. Once
    that one is off, asking invites them to another.
    """
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        table = rematch(tx, table, table.seat_of(call.player_id))
    call.answer_headers["Location"] = f"{call.request.script_root}/v1/games/{table.id}"
    return call.view(table)
