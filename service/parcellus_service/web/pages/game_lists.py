"""Lists of games: a player's own, and the lobby."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from flask import Blueprint, get_template_attribute, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug import Response

from parcellus_engine.rules.options import PRESETS, Rules

from ...clubs.views import clubs_of
from ...games.setup import lobby, lobby_order
from ...games.store import listing
from ...games.store.card_table import CardTable
from ...games.views.game_view import game_view
from ...games.views.in_pieces import shown_in_pieces
from ...games.views.viewer import MAY_JOIN, viewer_at
from ...players.mailboxes import mailbox_of
from ...players.player import Player
from ...players.push import has_push
from ...refusals.channels import NothingThere
from ...refusals.games import AlreadySeated, NoSuchCursor
from ...responses import no_content
from ...schemas.forms import ChosenGame
from ...storage.store import Transaction
from ...storage.wakeups import player_topic
from ...wording import _
from .. import forms, session
from ..felt.live import WAIT_SECONDS
from ..season_label import SeasonLabel, season_label
from ..table.seat_access import game_url
from .plans import held_plan

# By the name of its cursor in the query: a list's shelf, and how many games a page of it has.
_SIZES: dict[str, tuple[listing.Shelf, int]] = {
    "running": ("running", 30),
    "over": ("played", 10),
    "aside": ("unplayed", 10),
}
_MOST_TO_MOVE = 100
_LOBBY = 50
# About what a move costs.
_ROWS_A_PIECE = 5

blueprint = Blueprint("game_lists", __name__)


@dataclass(frozen=True, slots=True)
class GamesPage:
    """The ids of one page of games, and the cursor of the next."""

    games: list[str]
    more: str | None
    is_first: bool


@dataclass(frozen=True, slots=True)
class Lists:
    html: Markup
    to_move: int

    @property
    def state(self) -> str:
        return hashlib.sha256(self.html.encode()).hexdigest()[:16]

    @property
    def icon(self) -> str:
        return url_for("web.static", filename="icon-turn.svg" if self.to_move else "icon.svg")


def my_games(player: Player) -> str:
    cursors: dict[str, Any] = {name: request.args.get(name) for name in _SIZES}
    lists = _lists(player)
    with session.store().history_lane.turn(player.id), session.store().read() as tx:
        open_games = lobby_order.count_open_to(tx, player.id, _LOBBY + 1)
        return render_template(
            "games.html",
            player=player,
            now=tx.now,
            lists=lists,
            live_url=url_for("web.game_lists.live", **cursors),
            open_games=open_games,
            open_count=f"{_LOBBY}+" if open_games > _LOBBY else open_games,
            mail_blocked=player.email_confirmed and mailbox_of(tx, player.email).blocked,
            has_push=has_push(tx, player.id),
            plan=held_plan(),
            clubs=clubs_of(tx, player.id),
        )


@blueprint.get("/live")
def live() -> ResponseReturnValue:
    """My lists once they differ from the state that the page has `seen`, or nothing when the wait is up.

    A turn of mine or a change of seats ends the wait. Another's move, or the passing of time, shows at its end.
    """
    player, seen = session.require_player(), request.args.get("seen")

    def changed() -> Lists | None:
        return None if (lists := _lists(player)).state == seen else lists

    lists = session.store().long_poll(player.id, player_topic(player.id), WAIT_SECONDS, changed, bool)
    return render_template("game_lists.html", lists=lists) if lists else no_content()


@blueprint.get("/lobby")
def lobby_page() -> str:
    player, store, cursor = session.require_player(), session.store(), request.args.get("cursor")
    if cursor and not lobby_order.CURSOR.fullmatch(cursor):
        raise NothingThere(_("The lobby has no such page."))
    offer = get_template_attribute("game_rows.html", "offer")

    def if_open(table: CardTable) -> tuple[Markup, bool] | None:
        if not lobby_order.is_open(table):
            return None
        return Markup(offer(game_view(table, MAY_JOIN), table.find_seat(player.id) is not None)), table.game.rated

    game_ids, more = lobby_order.open_games(store, player.id, _LOBBY, cursor, ladder=False)
    shown = shown_in_pieces(store, player.id, game_ids, if_open, _ROWS_A_PIECE).values()
    rows, any_rated = [row for row, _rated in shown], any(rated for _row, rated in shown)
    return render_template("lobby.html", rows=rows, any_rated=any_rated, cursor=cursor or None, more=more)


@blueprint.post("/lobby")
@forms.refused_on(lobby_page)
def join() -> Response:
    player = session.require_player()
    game_id = forms.read(ChosenGame(), trim=False)["game"]
    # A second tap finds the seat taken by the first.
    with suppress(AlreadySeated), session.store().write() as tx:
        lobby.join(tx, game_id, player.id)
    return forms.go_to(game_url(game_id))


@blueprint.app_template_filter()
def preset_of(rules: Rules) -> str | None:
    same = (name for name, preset in PRESETS.items() if replace(preset, target=rules.target) == rules)
    return next(same, None)


def _lists(player: Player) -> Lists:
    store, row = session.store(), get_template_attribute("game_rows.html", "row")
    with store.history_lane.turn(player.id), store.read() as tx:
        stalled = listing.games_on_shelf(tx, player.id, "stalled", _MOST_TO_MOVE)[0]
        to_move = [*listing.games_to_move_in(tx, player.id, _MOST_TO_MOVE), *stalled]
        count = len(to_move) if len(to_move) < _MOST_TO_MOVE else listing.count_waiting_for(tx, player.id)
    with store.history_lane.turn(player.id), store.read() as tx:
        pages = {name: _page_of(tx, player, name) for name in _SIZES}

    @cache
    def label_of(season_id: str) -> SeasonLabel:
        with store.read() as tx:
            return season_label(tx, season_id, player.id)

    def if_mine(table: CardTable) -> Markup | None:
        if table.find_seat(player.id) is None:
            return None
        game = game_view(table, viewer_at(table, player.id))
        season = label_of(game.season) if game.season else None
        return Markup(row(game, table.as_of, player.time_zone, mine=table.id in to_move, season=season))

    game_ids = [*to_move, *(game_id for page in pages.values() for game_id in page.games)]
    rows = shown_in_pieces(store, player.id, game_ids, if_mine, _ROWS_A_PIECE, first_at_once=False)
    return Lists(get_template_attribute("game_rows.html", "sections")(to_move, count, pages, rows), count)


def _page_of(tx: Transaction, player: Player, name: str) -> GamesPage:
    shelf, size = _SIZES[name]
    cursor = request.args.get(name)
    try:
        game_ids, more = listing.games_on_shelf(tx, player.id, shelf, size, cursor, with_turns=False)
    except NoSuchCursor:
        raise NothingThere(_("Your games have no such page.")) from None
    return GamesPage(game_ids, more, is_first=not cursor)
