"""Finding the seat that a request is for: by a mail's link, which needs no cookie and sets none, or by a login."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, TypeVar

from flask import request, url_for

from parcellus_engine.rules.state import SEATS

from ...games.seat_tokens import SeatToken, find_seat_token
from ...games.store.card_table import CardTable, load_table, lock_table
from ...games.views.game_view import GameView, game_view
from ...games.views.viewer import Viewer, viewer_or_member
from ...players.player import lock_present_player
from ...refusals.channels import NothingThere
from ...refusals.games import NoSuchGame
from ...storage.store import Transaction
from ...wording import _
from ...wording.seats import seat_names
from ..session import require_player, visitor_in

T = TypeVar("T")

# Logs and metrics show this rule, so its variables keep their names.
TABLE_RULE = "/<any(t, games):door>/<key>"
_PREFIX, _BY_LINK, _BY_LOGIN = "door", "t", "games"


@dataclass(frozen=True, slots=True)
class SeatKey:
    """`key` is a game's id for the player who is logged in, and with no player a link's token."""

    key: str
    player_id: str | None

    def url(self, endpoint: str = "web.table.table_page", **query: Any) -> str:
        """The address of one of this seat's pages."""
        return url_for(endpoint, **query, **_rule_values(_BY_LOGIN if self.player_id else _BY_LINK, self.key))

    @property
    def links(self) -> dict[str, str]:
        """For the top of a page."""
        return {"table": self.url(), "rules": self.url("web.how_to_play.rules_of_game")}


@dataclass(frozen=True)
class SeatAccess:
    seat_key: SeatKey
    table: CardTable
    seat: int
    seat_token: SeatToken | None

    @cached_property
    def game(self) -> GameView:
        return game_view(self.table, Viewer(self.seat))

    @cached_property
    def names(self) -> list[str]:
        """On a page, two of a name are told apart by where they sit."""
        return seat_names(self.game.names, seen_from=self.seat)


def game_url(game_id: str) -> str:
    """The table, for a player who is logged in."""
    return url_for("web.table.table_page", **_rule_values(_BY_LOGIN, game_id))


def came_by_link() -> bool:
    return (request.view_args or {}).get(_PREFIX) == _BY_LINK


def with_seat_key(view: Callable[[SeatKey], T]) -> Callable[..., T]:
    """For a route under `TABLE_RULE`. The login is looked up first, since that takes a transaction of its own."""

    @wraps(view)
    def keyed(**values: str) -> T:
        return view(SeatKey(values["key"], None if came_by_link() else require_player().id))

    return keyed


def open_seat(tx: Transaction, seat_key: SeatKey, *, lock: bool = False) -> SeatAccess:
    load = lock_table if lock else load_table
    if seat_key.player_id:
        table = load(tx, seat_key.key)
        return SeatAccess(seat_key, table, table.seat_of(seat_key.player_id), None)
    seat_token = find_seat_token(tx, seat_key.key, "link")
    if seat_token is None:
        raise NothingThere(
            _(
                "This link opens no table. It may have been cut short, revoked or lost in a restore from a backup, "
                "or the address that it went to has changed. Try the link in your newest mail, or log in."
            )
        )
    if not seat_token.holds_at(table := load(tx, seat_token.game_id)):
        raise NothingThere(
            _(
                "This link no longer has a seat. It was given up, has gone to someone else, or was taken by a player "
                "without this address. If that player is you, the game is in the browser where you took it."
            )
        )
    return SeatAccess(seat_key, table, seat_token.seat, seat_token)


def lock_seat_and_player(tx: Transaction, seat_key: SeatKey) -> SeatAccess:
    """For what must not slip in behind its player's leaving. Players are locked before games."""
    access = open_seat(tx, seat_key)
    if player := access.table.chairs[access.seat].player:
        lock_present_player(tx, player.id)
    return open_seat(tx, seat_key, lock=True)


def way_round(tx: Transaction, seat_key: SeatKey) -> str | None:
    """For a key that opens no seat: the visitor's own seat there, a season's game to watch, or the lobby's offer."""
    with suppress(NoSuchGame):
        if seat_key.player_id:
            table = load_table(tx, seat_key.key)
            if table.game.season and viewer_or_member(tx, table, seat_key.player_id).only_watches:
                return url_for("web.season_games.watch_page", season_id=table.game.season, game_id=table.id)
            return url_for("web.game_lists.lobby_page") if any(map(table.game.offers, SEATS)) else None
        if (seat_token := find_seat_token(tx, seat_key.key, "link")) and (visitor := visitor_in(tx)):
            seated = load_table(tx, seat_token.game_id).find_seat(visitor.id) is not None
            return game_url(seat_token.game_id) if seated else None
    return None


def _rule_values(prefix: str, key: str) -> dict[str, Any]:
    return {_PREFIX: prefix, "key": key}
