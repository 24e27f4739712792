"""The two doors to a seat: a mail's link, which needs no cookie and sets none, and a login."""

from dataclasses import dataclass
from functools import cached_property

from flask import get_template_attribute
from markupsafe import Markup, escape

from ...games.seat_tokens import SeatToken, find_seat_token
from ...games.store.card_table import CardTable, load_table, lock_table
from ...games.views.game_view import GameView, game_view
from ...games.views.history import events_seen
from ...games.views.viewer import Viewer
from ...refusals.channels import NothingThere
from ...storage.store import Transaction
from ...wording.seats import seat_names
from ...wording.story import Audience, tell
from ..session import member

SEAT_PATH = "/<any(t, games):door>/<key>"
_DEAD_LINK = (
    "This link opens no table. It may have been cut short or revoked, the address that it went to has changed, "
    "or the seat was given to a house bot. "
    "Use the link in your newest mail, or log in."
)


@dataclass(frozen=True, slots=True)
class SeatPath:
    """`key` is a game's id for the player who is logged in, and with no player a link's token."""

    key: str
    player_id: str | None

    @property
    def path(self) -> str:
        return f"/{'games' if self.player_id else 't'}/{self.key}"


@dataclass(frozen=True, slots=True)
class Told:
    seq: int
    type: str
    html: Markup


@dataclass(frozen=True)
class SeatAccess:
    door: SeatPath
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


def seat_path(door: str, key: str) -> SeatPath:
    """Call it outside any transaction, since looking up the login takes one."""
    return SeatPath(key, member().id if door == "games" else None)


def open_seat(tx: Transaction, door: SeatPath, *, lock: bool = False) -> SeatAccess:
    load = lock_table if lock else load_table
    if door.player_id:
        table = load(tx, door.key)
        return SeatAccess(door, table, table.seat_of(door.player_id), None)
    seat_token = find_seat_token(tx, door.key, link=True)
    if seat_token is None or not seat_token.holds_at(table := load(tx, seat_token.game_id)):
        raise NothingThere(_DEAD_LINK)
    return SeatAccess(door, table, seat_token.seat, seat_token)


def told(tx: Transaction, access: SeatAccess, after: int, limit: int | None = None) -> list[Told]:
    """The story with its cards drawn. Names are all of it that players wrote, and they are escaped."""
    names = [f"<bdi>{escape(name)}</bdi>" for name in access.names]
    audience = Audience(access.seat, names, get_template_attribute("cards.html", "chip"))
    events = events_seen(tx, access.table, Viewer(access.seat), after, limit)
    return [Told(facts["seq"], facts["type"], Markup(tell(facts, audience))) for facts in events]
