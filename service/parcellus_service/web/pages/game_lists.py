"""Lists of games: a player's own, and the lobby."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from flask import Blueprint, render_template, request
from werkzeug import Response

from parcellus_engine.rules.options import PRESETS, Rules
from parcellus_engine.rules.state import Status

from ...games.setup import lobby
from ...games.store import listing
from ...games.store.card_table import CardTable, lock_table
from ...games.views.game_view import GameView, game_view
from ...games.views.viewer import ONLOOKER, viewer_at
from ...players.mailboxes import mailbox_of
from ...players.player import Player
from ...refusals.channels import NothingThere
from ...refusals.games import NoSuchCursor
from ...schemas.forms import ChosenGame
from ...storage.store import Transaction
from ...wording import _
from .. import forms, session
from ..table.seat_access import game_url
from .inviting import held_invitation

_RUNNING_A_PAGE = 30
_OVER_A_PAGE = 10
_LOBBY = 50

blueprint = Blueprint("game_lists", __name__)


@dataclass(frozen=True, slots=True)
class GamesPage:
    """One page of games, and the cursor of the next."""

    games: list[GameView]
    more: str | None = None


def my_games(player: Player) -> str:
    with session.store().read() as tx:
        to_move = _views(listing.tables_to_move_at(tx, player.id), player)
        running = _page_of(tx, player, ("playing", "waiting"), _RUNNING_A_PAGE, request.args.get("running"))
        return render_template(
            "games.html",
            player=player,
            now=tx.now,
            to_move=to_move,
            running=GamesPage([game for game in running.games if not game.own.turn], running.more),
            over=_page_of(tx, player, ("finished", "abandoned"), _OVER_A_PAGE, request.args.get("over")),
            open_games=len(_open_to(tx, player)),
            mail_blocked=player.email_confirmed and mailbox_of(tx, player.email).blocked,
            plan=held_invitation(),
        )


@blueprint.get("/lobby")
def lobby_page() -> str:
    player = session.require_player()
    with session.store().read() as tx:
        tables = lobby.open_tables(tx, _LOBBY)
    own = {table.id for table in tables if table.find_seat(player.id) is not None}
    return render_template("lobby.html", games=[game_view(table, ONLOOKER) for table in tables], own=own)


@blueprint.post("/lobby")
@forms.refused_on(lobby_page)
def join() -> Response:
    player = session.require_player()
    with session.store().write() as tx:
        table = lock_table(tx, forms.read(ChosenGame(), trim=False)["game"])
        # A second tap finds the seat taken by the first.
        if table.find_seat(player.id) is None:
            lobby.join(tx, table, player)
    return forms.go_to(game_url(table.id))


@blueprint.app_template_filter()
def preset_of(rules: Rules) -> str | None:
    same = (name for name, preset in PRESETS.items() if replace(preset, target=rules.target) == rules)
    return next(same, None)


def _page_of(tx: Transaction, player: Player, statuses: Sequence[Status], size: int, cursor: str | None) -> GamesPage:
    try:
        found = [listing.tables_of(tx, player.id, status, size + 1, cursor)[0] for status in statuses]
    except NoSuchCursor:
        raise NothingThere(_("Your games have no such page.")) from None
    tables = sorted(chain(*found), key=lambda table: (table.created_at, table.id), reverse=True)
    return GamesPage(_views(tables[:size], player), tables[size - 1].id if len(tables) > size else None)


def _views(tables: Sequence[CardTable], player: Player) -> list[GameView]:
    return [game_view(table, viewer_at(table, player.id)) for table in tables]


def _open_to(tx: Transaction, player: Player) -> list[CardTable]:
    return [table for table in lobby.open_tables(tx, _LOBBY) if table.find_seat(player.id) is None]
