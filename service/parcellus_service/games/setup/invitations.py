"""Seats offered to an address.

The log has no player in such a seat until it is accepted, so the others cannot tell whether the address was known.
"""

from dataclasses import replace

from sqlalchemy import exists, update
from sqlalchemy.orm import aliased

from ...addresses import address_key
from ...players.mutes import has_muted, hide_muted_invitations
from ...players.player import Player, owner_of
from ...storage.models import SeatRow
from ...storage.quotas import require_quota
from ...storage.store import Transaction
from ...storage.wakeups import player_topic
from ..store.card_table import Chair

INVITATIONS_A_DAY = 20


def invite(tx: Transaction, host: Player, address: str, seated: list[str]) -> Chair:
    """An owner who is already `seated` is not shown a second seat: only the mail offers it."""
    require_quota(tx, "invitations", f"invitations:{host.id}", INVITATIONS_A_DAY)
    owner = owner_of(tx, address)
    return Chair(owner if owner and owner.id not in seated else None, invited=address_key(address))


def hidden_if_muted(tx: Transaction, chair: Chair, host_id: str) -> Chair:
    """The seat is offered all the same, so that the host sees an invitation like any other."""
    guest = chair.player or (owner_of(tx, chair.invited) if chair.invited else None)
    return replace(chair, hidden=True) if guest and has_muted(tx, guest.id, host_id) else chair


def hand_over_invitations(tx: Transaction, player: Player) -> None:
    """Invitations that went to an address before it was this player's now show among their turns."""
    if player.confirmed_key is None:
        return
    other = aliased(SeatRow)
    seated = exists().where(other.game_id == SeatRow.game_id, other.player_id == player.id)
    waiting = [SeatRow.invited == player.confirmed_key, SeatRow.player_id.is_(None), SeatRow.turn.is_not(None)]
    tx.execute(update(SeatRow).where(*waiting, ~seated).values(player_id=player.id))
    hide_muted_invitations(tx, player.id)
    tx.wake(player_topic(player.id))
