"""What becomes of a player's clubs when they leave, or join another. Each runs within that change's transaction."""

from ..players.player import Player
from ..storage.store import Transaction


def leave_every_club(tx: Transaction, player: Player) -> None:
    pass


def hand_over_clubs(tx: Transaction, guest_id: str, player_id: str) -> None:
    pass
