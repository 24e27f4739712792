"""An invitation's link, taken up by someone other than the player whose address it went to.

It seats them, but confirms no address and joins no players, since anyone can forward their own.
"""

from contextlib import suppress
from dataclasses import dataclass

from flask import request, url_for

from ...addresses import hinted
from ...games.account_changes import change_player
from ...games.setup.accepting import holder_of, take_seat
from ...players.accounts import create_player
from ...players.player import Player, lock_present_player
from ...refusals.channels import StaleForm
from ...refusals.games import SeatTaken
from ...refusals.players import LimitReached
from ...schemas.forms import Newcomer
from ...storage.store import Transaction
from ...wording import _
from .. import session, signup
from ..languages import page_language
from .moves import read_form
from .seat_access import SeatAccess, SeatKey, game_url, open_seat

AS_VISITOR, AS_ANOTHER = "accept_as_visitor", "accept_as_another"


@dataclass(frozen=True, slots=True)
class Takers:
    """Who might take a seat that is not taken."""

    # The invited player, or the owner of the invited address. None for a newcomer.
    holder: Player | None
    # That player has another seat at this table.
    doubled: bool
    # The player who is logged in here, if that is someone else, and has no seat at this table.
    visitor: Player | None
    # The player who is logged in here, if they have another seat at this table.
    seated_visitor: Player | None
    # Where the link was mailed to, but not in full, as it may have been passed on.
    address: str | None


def takers(tx: Transaction, access: SeatAccess) -> Takers:
    table, seat = access.table, access.seat
    holder = holder_of(tx, table, access.seat_token) if access.seat_token else table.chairs[seat].player
    # Only now is the cookie looked at, so that the link of a game under way touches none.
    invited = access.seat_token and table.game.status == "waiting" and not table.game.seats[seat].accepted
    visitor = session.visitor_in(tx) if invited else None
    doubled = holder is not None and table.seat_kept_for(holder.id) not in (None, seat)
    other = visitor if doubled or visitor != holder else None
    sits_here = other is not None and table.seat_kept_for(other.id) is not None
    return Takers(
        holder,
        doubled=doubled,
        visitor=None if sits_here else other,
        seated_visitor=other if sits_here else None,
        address=hinted(access.seat_token.address) if access.seat_token else None,
    )


def take_as(asked: str, seat_key: SeatKey) -> str:
    """Returns the address of the page to go to. The link itself no longer has the seat."""
    visitor, token = session.visitor(), None
    if asked == AS_VISITOR and not (visitor and session.form_is_ours()):
        raise StaleForm(_("You are no longer logged in as that player. Choose again."))
    with session.store().write() as tx:
        player = lock_present_player(tx, visitor.id) if visitor else None
        access = open_seat(tx, seat_key, lock=True)
        if access.table.game.seats[access.seat].accepted:
            raise SeatTaken(access.seat)
        if player is None or asked == AS_ANOTHER:
            # A browser holds one player, whose games must not be lost to a new one.
            if visitor or not takers(tx, access).doubled or not session.form_is_ours():
                raise StaleForm(_("That form is out of date. Choose again."))
            player = create_player(tx, read_form(Newcomer(only=["name"]))["name"], "human", page_language())
            token = signup.browser_token(tx, player)
        take_seat(tx, access.table, access.seat, player)
    if token:
        session.remember(token)
    table = game_url(access.table.id)
    if "mail_me" in request.form and access.seat_token and not player.email_confirmed:
        # Only a claim, which its code must confirm. If a limit stops that, the page asks for the address again.
        with suppress(LimitReached):
            change_player(session.store(), player.id, {"email": access.seat_token.address})
        return url_for("web.address.address_page", next=table, done="seated")
    return table
