"""Whose rating is whose. See `storage/models/ratings.py` for what a line is."""

from sqlalchemy import bindparam, exists, func, select

from ..storage.models import PlayerRow, RatingRow, SeatRow
from ..storage.store import Transaction

_PLAYER = bindparam("player", type_=PlayerRow.id.type)
_LAST_GAME = select(func.max(SeatRow.created_at)).where(SeatRow.rated_as == PlayerRow.id).scalar_subquery()
_IS_HELD = exists().where(RatingRow.line == PlayerRow.id, RatingRow.player_id == _PLAYER)
_LINE = (
    select(PlayerRow.id)
    .where((PlayerRow.id == _PLAYER) | (PlayerRow.joined_to == _PLAYER), _LAST_GAME.is_not(None))
    .order_by((PlayerRow.id == _PLAYER).desc(), _IS_HELD.desc(), _LAST_GAME.desc(), PlayerRow.id)
    .limit(1)
)
_STANDING = select(PlayerRow.kind, PlayerRow.blocked, PlayerRow.left, PlayerRow.joined_to).where(
    PlayerRow.id == _PLAYER
)


def line_of(tx: Transaction, player_id: str) -> str:
    """For which the player's next game counts: their own, or else one that they took over from a guest.

    It goes by `seats`, so it is right even while the ratings are lost or being made again.
    """
    return tx.execute(_LINE, {"player": player_id}).scalar() or player_id


def spare_line(game_id: str, seat: int) -> str:
    """For a guest's seat at a table where the player whom they joined has one too. It is nobody's."""
    return f"{game_id}-{seat}"


def listing_of(tx: Transaction, line: str) -> dict[str, str | None]:
    """The columns of a rating that say whose it is, and on which leaderboard."""
    player, player_id = tx.execute(_STANDING, {"player": line}).first(), line
    if player and (player_id := player.joined_to or line) != line:
        player = tx.execute(_STANDING, {"player": player_id}).first() if line_of(tx, player_id) == line else None
    if player is None:
        return {"player_id": None, "board": None}
    return {"player_id": player_id, "board": None if player.blocked or player.left else player.kind}
