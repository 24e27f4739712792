"""Taking a seat by a table's link, which also lets a newcomer into a private server."""

from contextlib import suppress
from typing import NamedTuple

from parcellus_engine.rules.state import SEATS

from ...clubs.links import open_club_link, read_club_token
from ...players import accounts
from ...players.player import Kind, Player, lock_present_player
from ...refusals.clubs import ClubLinkEnded, SignupClubLinkEnded
from ...refusals.games import LinkSpent, NoSuchGame, NoSuchLink, OwnLink
from ...refusals.players import SignupLinkSpent
from ...storage.quotas import require_quota
from ...storage.store import Transaction
from ..invite_tokens import read_invite_token
from ..store.card_table import CardTable, load_table, lock_table
from .accepting import sit_down, take_seat

NEWCOMERS_A_DAY = 20


class Link(NamedTuple):
    table: CardTable
    # The seat that it would give now.
    seat: int | None

    @property
    def spent(self) -> LinkSpent:
        game = self.table.game
        if game.status == "abandoned" and game.deal is None:
            return LinkSpent("game_off")
        return LinkSpent("no_seat" if game.status == "waiting" else "begun")


def open_link(tx: Transaction, token: str, *, lock: bool = False) -> Link:
    if (found := read_invite_token(tx.settings, token)) is None:
        raise NoSuchLink
    try:
        table = (lock_table if lock else load_table)(tx, found[0])
    except NoSuchGame:
        raise NoSuchLink from None
    free = (seat for seat in SEATS if table.game.seats[seat].link == found[1] and not table.game.over)
    return Link(table, next(free, None))


def join_by_link(tx: Transaction, token: str, player_id: str) -> CardTable:
    """Whoever has a seat here already keeps that one, or takes it up, and leaves the link's for the next."""
    player = lock_present_player(tx, player_id)
    table, seat = link = open_link(tx, token, lock=True)
    mine = table.seat_kept_for(player.id)
    if mine == 0 and seat is not None:
        raise OwnLink
    if mine and table.game.seats[mine].accepted and table.game.status != "abandoned":
        return table
    if seat is None:
        raise link.spent
    return sit_down(tx, table, seat, player) if mine is None else take_seat(tx, table, mine, player)


def sign_up(
    tx: Transaction,
    name: str,
    kind: Kind = "human",
    email: str | None = None,
    signup_code: str | None = None,
    language: str = "en",
) -> Player:
    """With the token of a live link, to a table or a club, in place of the server's signup code."""
    if tx.settings.signup_code and signup_code and (host_id := _whose_link(tx, signup_code)):
        require_quota(tx, "newcomers", f"newcomers:{host_id}", NEWCOMERS_A_DAY)
        signup_code = tx.settings.signup_code
    return accounts.sign_up(tx, name, kind, email, signup_code, language)


def _whose_link(tx: Transaction, token: str) -> str | None:
    """None if it is no link. One that lets nobody in is refused."""
    if read_invite_token(tx.settings, token):
        table, seat = open_link(tx, token)
        if seat is None or (creator := table.chairs[0].player) is None or creator.blocked:
            raise SignupLinkSpent
        return creator.id
    if not read_club_token(tx.settings, token):
        return None
    with suppress(ClubLinkEnded):
        if (link := open_club_link(tx, token)).live:
            return link.club.organiser_id
    raise SignupClubLinkEnded
