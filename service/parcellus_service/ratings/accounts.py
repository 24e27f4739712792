"""What becomes of a rating when its player leaves, or joins another. Each runs within that change's transaction."""

from sqlalchemy import select, update

from ..storage.models import RatingRow, SeatRow
from ..storage.store import Transaction
from .lines import listing_of
from .recording import lock_ratings


def unlist_rating(tx: Transaction, player_id: str) -> None:
    """Its rows stay, since the others' ratings follow from them."""
    lock_ratings(tx)
    tx.execute(update(RatingRow).filter_by(player_id=player_id).values(board=None))


def relist_rating(tx: Transaction, player_id: str) -> None:
    """After the player is blocked, or let back in."""
    lock_ratings(tx)
    for line in tx.execute(select(RatingRow.line).filter_by(player_id=player_id)).scalars().all():
        tx.execute(update(RatingRow).filter_by(line=line).values(listing_of(tx, line)))


def hand_over_rating(tx: Transaction, guest_id: str, player_id: str) -> None:
    """A player with no rating takes over the guest's. Otherwise theirs stands, and the guest's is nobody's."""
    lock_ratings(tx)
    signs = select(RatingRow.line).filter_by(player_id=player_id), select(SeatRow.seat).filter_by(rated_as=player_id)
    heir = None if any(tx.execute(it.limit(1)).first() for it in signs) else player_id
    tx.execute(update(RatingRow).filter_by(player_id=guest_id).values(player_id=heir, board=None))
    relist_rating(tx, player_id)
