"""Routes for games."""

from typing import Any

from parcellus_engine.rules.options import PRESETS

from ..games.play.turns import turn_number
from ..games.restoring import is_ahead_of
from ..games.setup import creation
from ..games.store import listing
from ..games.store.card_table import CardTable, load_table, lock_table
from ..games.submit import Move, submit
from ..games.views.game_view import GameView, game_view
from ..games.views.viewer import Viewer, viewer_or_member
from ..refusals.games import GameOver
from ..refusals.values import Invalid
from ..schemas.actions import AnyAction, Posted
from ..schemas.games import NewGame, proposal_in
from ..storage.wakeups import game_topic, player_topic
from ..wording import _
from ..wording.guide import guide
from . import game_history, outputs, queries
from .long_lists import games_in_pieces
from .routing import IDEMPOTENCY_KEY, Call, Routes

routes = Routes("Games")


@routes.add(
    "POST",
    "/v1/games",
    outputs.Game,
    status=201,
    body=NewGame(),
    headers={
        IDEMPOTENCY_KEY: "A repeat with my same key and body returns the same game; with another body it is refused. "
        "A key is forgotten 30 days after its game has ended."
    },
    refusals=("unknown_player", "email_not_confirmed", "rate_limited"),
)
def create_game(call: Call) -> Any:
    """Start a game

    I take seat 0. Players are invited, and the cards are dealt when every seat is taken.
    """
    key = call.idempotency_key()
    with call.store.write() as tx:
        table = creation.create_game(tx, call.player_id, proposal_in(call.body), key)
    call.answer_headers["Location"] = f"{call.request.script_root}/v1/games/{table.id}"
    return call.view(table)


@routes.add("GET", "/v1/games", outputs.GamesPage, query=queries.GamesQuery(), refusals=("not_found",))
def list_games(call: Call) -> Any:
    """My games, newest first"""
    status, page = call.query.get("status"), (call.query["limit"], call.query.get("cursor"))
    with call.store.read() as tx:
        if shelf := call.query.get("shelf"):
            game_ids, cursor = listing.games_on_shelf(tx, call.player_id, shelf, *page, status=status)
        else:
            game_ids, cursor = listing.games_of(tx, call.player_id, status, *page)

    def if_mine(table: CardTable) -> GameView | None:
        return None if table.find_seat(call.player_id) is None else call.view(table)

    return {"games": games_in_pieces(call.store, call.player_id, game_ids, if_mine), "next": cursor}


@routes.add("GET", "/v1/games/<game_id>", outputs.Game, query=queries.GameQuery())
def get_game(call: Call, game_id: str) -> Any:
    """One game, or wait for it to move

    Answers as soon as `seq` is past `after` or `last_message` is past `after_message`, or with the game as it stands
    after `wait` seconds. It also answers when the game is shared, or its link is ended, and at once if a restore
    from a backup has left the game short of `after` or `after_message`. Every member of a club can watch its seasons'
    games, with `you` null.
    """
    shared = set[bool]()

    def look() -> tuple[GameView, bool]:
        table, viewer = _looked_at(call, game_id)
        heard = 0 if viewer.seat is None else call.query.get("after_message", 0)
        return game_view(table, viewer), is_ahead_of(table, call.query["after"], heard)

    def has_news(found: tuple[GameView, bool]) -> bool:
        game, went_back = found
        heard = call.query.get("after_message", game.last_message)
        shared.add(game.shared)
        return bool(went_back or game.seq > call.query["after"] or game.last_message > heard or len(shared) > 1)

    return call.store.long_poll(call.player_id, game_topic(game_id), call.query["wait"], look, has_news)[0]


@routes.add("GET", "/v1/turns", outputs.Games, query=queries.TurnsQuery())
def list_turns(call: Call) -> Any:
    """The games that wait for me

    Soonest deadline first. Answers at once if there are any, and else waits up to `wait` seconds for one.
    """

    def if_my_turn(table: CardTable) -> GameView | None:
        return call.view(table) if listing.has_turn(table, call.player_id) else None

    def look() -> list[Any]:
        with call.store.read() as tx:
            game_ids = listing.games_to_move_in(tx, call.player_id, call.query["limit"])
        return games_in_pieces(call.store, call.player_id, game_ids, if_my_turn)

    return {"games": call.store.long_poll(call.player_id, player_topic(call.player_id), call.query["wait"], look, bool)}


@routes.add(
    "POST",
    "/v1/games/<game_id>/actions",
    outputs.Game,
    body=AnyAction(),
    refusals=(
        "turn_over",
        "not_your_turn",
        "game_over",
        "resigned",
        "card_not_held",
        "wrong_colour",
        "wrong_rank",
        "wrong_phase",
    ),
)
def act(call: Call, game_id: str) -> Any:
    """Answer my turn, or resign, return or cancel my order

    The answer comes once the action is on disk, and shows the moves of house bots that followed it. Sending the same
    action for the same turn again changes nothing and answers 200, so a retry is always safe.
    """
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        seat = table.seat_of(call.player_id)
        table = submit(tx, table, seat, _move(table, seat, call.body) if isinstance(call.body, Posted) else call.body)
    return game_view(table, Viewer(seat))


def _move(table: CardTable, seat: int, posted: Posted) -> Move:
    if posted.turn is None and table.game.over:
        raise GameOver(table.game.status)
    if posted.turn is None:
        raise Invalid.at("turn", _("Missing: send the id from you.turn."))
    return Move(turn_number(table, seat, posted.turn), posted.action, posted.then, posted.take)


def _looked_at(call: Call, game_id: str) -> tuple[CardTable, Viewer]:
    with call.store.read() as tx:
        table = load_table(tx, game_id)
        return table, viewer_or_member(tx, table, call.player_id)


@routes.add("GET", "/v1/games/<game_id>/events", outputs.EventsPage, query=queries.EventsQuery())
def list_events(call: Call, game_id: str) -> Any:
    """A game's events, without what I may not see"""
    return game_history.events_page(call.store, *_looked_at(call, game_id), call.query["after"])


@routes.add("GET", "/v1/games/<game_id>/story", outputs.Story, query=queries.EventsQuery())
def get_story(call: Call, game_id: str) -> Any:
    """A game's events in words

    With `after` set to `you.last_move`, this is what happened since I last moved.
    """
    return game_history.story_page(call.store, *_looked_at(call, game_id), call.query["after"])


@routes.add("GET", "/v1/games/<game_id>/record", outputs.Record, refusals=("game_not_over",))
def get_record(call: Call, game_id: str) -> Any:
    """The whole log of a game that is over, with every card shown"""
    return game_history.whole_record(call.store, *_looked_at(call, game_id))


@routes.add("GET", "/v1/games/<game_id>/rules", outputs.Guide)
def get_game_rules(call: Call, game_id: str) -> Any:
    """How to play, for this game's options"""
    rules = game_view(*_looked_at(call, game_id)).rules
    return {"rules": rules, "sections": guide(rules)}


@routes.add("GET", "/v1/rules", outputs.Guide, query=queries.RulesQuery(), open=True)
def get_rules(call: Call) -> Any:
    """How to play"""
    rules = PRESETS[call.query["preset"]]
    return {"rules": rules, "sections": guide(rules)}
