"""Seats offered to an address.

The log has no player in such a seat until it is accepted, so the others cannot tell whether the address was known.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select

from ...addresses import address_key
from ...players.mailboxes import Mailbox, mailbox_of, mark_bounced, stop_mail
from ...players.mutes import has_muted
from ...players.player import Player, owner_of
from ...players.unconfirmed_mail import spend_invitations
from ...refusals.games import GameDamaged
from ...storage.models import SeatRow
from ...storage.quotas import spend
from ...storage.store import Transaction
from ...storage.wakeups import game_topic
from ..clocks.deadlines import IDLE_LIFETIME
from ..notify import SeatToFill, tell_seat
from ..pestering import charge_invitation
from ..store.card_table import CardTable, Chair, load_table

# Any others see it at their tables and in their reminders.
_MOST_TOLD = 50


def invite(tx: Transaction, host: Player, address: str, typed: str, seated: list[str]) -> Chair:
    """An owner who is already `seated` is not shown a second seat: only the mail offers it."""
    spend_invitations(tx, host.id)
    owner = owner_of(tx, address, hold=True)
    chair = Chair(owner, invited=address_key(address), invited_as=typed, undelivered=mailbox_of(tx, address).blocked)
    return _without_owner(chair) if owner and owner.id in seated else chair


def beside(tx: Transaction, table: CardTable, seat: int, neighbour: Player | None) -> Chair:
    """This guest's chair, once the other has gone to `neighbour`. Nobody holds two, and the creator sees no change."""
    chair, sitter, host = table.chairs[seat], table.game.seats[seat], table.chairs[0].player
    if sitter.declined and sitter.player and chair.player:
        chair = replace(chair, invited_as=chair.invited_as or chair.player.name)
    if chair.player is None and chair.invited and sitter.invited and host:
        owner = owner_of(tx, chair.invited, hold=True)
        chair = _hidden_if_muted(tx, replace(chair, player=None if owner == host else owner), host.id)
    return _without_owner(chair) if neighbour and chair.player and chair.player.id == neighbour.id else chair


def _without_owner(chair: Chair) -> Chair:
    """Its mail then goes by the address alone, which must not get round a block."""
    return replace(chair, player=None, hidden=chair.hidden or bool(chair.player and chair.player.blocked))


def as_offered(tx: Transaction, game_id: str, host: Player, chair: Chair, *, rated: bool) -> Chair:
    """Every new offer of a seat comes through here."""
    return charge_invitation(tx, game_id, host, _hidden_if_muted(tx, chair, host.id), rated=rated)


def _hidden_if_muted(tx: Transaction, chair: Chair, host_id: str) -> Chair:
    """The seat is offered all the same, so that the host sees an invitation like any other."""
    guest = chair.player or (owner_of(tx, chair.invited) if chair.invited else None)
    return replace(chair, hidden=True) if guest and has_muted(tx, guest.id, host_id) else chair


def stop_address(tx: Transaction, mailbox: Mailbox) -> None:
    address = stop_mail(tx, mailbox)
    if not mailbox.blocked:
        _tell_of_undelivered(tx, address)


def bounce_address(tx: Transaction, address: str, queued_at: datetime) -> None:
    was_open = not mailbox_of(tx, address).blocked
    mark_bounced(tx, address, queued_at)
    if was_open and mailbox_of(tx, address).blocked:
        _tell_of_undelivered(tx, address)


def _tell_of_undelivered(tx: Transaction, address: str) -> None:
    """Those who have invited the address are told the same of a bounce and of a stop."""
    offered = select(SeatRow.game_id, SeatRow.seat, SeatRow.turn).where(SeatRow.invited == address_key(address))
    for game_id, seat, turn in tx.execute(offered.where(SeatRow.turn.is_not(None)).limit(_MOST_TOLD)).all():
        # Once, since the address's owner can stop and start at will.
        if spend(tx, f"undelivered:{game_id}:{turn}:{seat}", 1, IDLE_LIFETIME) is None:
            with suppress(GameDamaged):
                tell_seat(tx, load_table(tx, game_id), 0, SeatToFill(seat))
        tx.wake(game_topic(game_id))
