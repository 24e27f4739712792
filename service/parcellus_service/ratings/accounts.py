"""What becomes of a rating when its player leaves, or joins another. Each runs within that change's transaction."""

from ..storage.store import Transaction


def unlist_rating(tx: Transaction, player_id: str) -> None:
    pass


def hand_over_rating(tx: Transaction, guest_id: str, player_id: str) -> None:
    pass
