"""Seats offered to an address.

The log has no player in such a seat until it is accepted, so the others cannot tell whether the address was known.
"""

from sqlalchemy import exists, update

from ...addresses import address_key
from ...players.player import Player, owner_of
from ...storage.quotas import require_quota
from ...storage.store import Transaction
from ...storage.tables import seats
from ...storage.wakeups import player_topic
from ..store.card_table import Chair

INVITATIONS_A_DAY = 20


def invite(tx: Transaction, host: Player, address: str, seated: list[str]) -> Chair:
    """An owner who is already `seated` is not shown a second seat: only the mail offers it."""
    require_quota(tx, "invitations", f"invitations:{host.id}", INVITATIONS_A_DAY)
    owner = owner_of(tx, address)
    return Chair(owner if owner and owner.id not in seated else None, invited=address_key(address))


def hand_over_invitations(tx: Transaction, player: Player) -> None:
    """Invitations that went to an address before it was this player's now show among their turns."""
    if player.confirmed_key is None:
        return
    other = seats.alias()
    seated = exists().where(other.c.game_id == seats.c.game_id, other.c.player_id == player.id)
    waiting = [seats.c.invited == player.confirmed_key, seats.c.player_id.is_(None), seats.c.turn.is_not(None)]
    tx.execute(update(seats).where(*waiting, ~seated).values(player_id=player.id))
    tx.wake(player_topic(player.id))
