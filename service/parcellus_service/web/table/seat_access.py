"""The two doors to a seat: a mail's link, which needs no cookie and sets none, and a login."""

from dataclasses import dataclass
from functools import cached_property

from flask import get_template_attribute
from markupsafe import Markup, escape

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.state import SEATS

from ...games.seat_tokens import SeatToken, find_seat_token
from ...games.store.card_table import CardTable, load_table, lock_table
from ...games.views.game_view import GameView, game_view
from ...games.views.story import Voice, seat_name, story
from ...refusal import Refusal
from ...storage.store import Transaction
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
        return game_view(self.table, self.seat)

    @cached_property
    def names(self) -> list[str]:
        """On a page, two of a name are told apart by where they sit."""
        return [self._name(seat) for seat in SEATS]

    def _name(self, seat: int) -> str:
        name, twin, _ = seat_name(self.table, seat).partition(" (seat ")
        side = ("you", "left", "right")[(seat - self.seat) % 3]
        return name if not twin else PREFIX + side if name.startswith(PREFIX) else f"{name} ({side})"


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
        raise Refusal("not_found", _DEAD_LINK)
    return SeatAccess(door, table, seat_token.seat, seat_token)


def told(tx: Transaction, access: SeatAccess, after: int, limit: int | None = None) -> list[Told]:
    """The story with its cards drawn. Names are all of it that players wrote, and they are escaped."""
    shown = {seat_name(access.table, seat): access.names[seat] for seat in SEATS}
    voice = Voice(lambda name: f"<bdi>{escape(shown[name])}</bdi>", get_template_attribute("cards.html", "chip"))
    lines = story(tx, access.table, access.seat, after, limit, voice)
    return [Told(line.seq, line.type, Markup(line.text)) for line in lines]
