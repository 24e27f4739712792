"""What a club's members are told of a season.

`telling.py` calls each function exactly once for each member and piece of news, a few members to a transaction. The
member is held and the season is locked, so queue a notice for that member, and leave the rest to its letter.
"""

from ..players.player import Player
from ..storage.store import Transaction
from .season import Season


def tell_of_start(tx: Transaction, season: Season, member: Player) -> None:
    """The first round has been dealt."""


def tell_of_standings(tx: Transaction, season: Season, member: Player, round_number: int, *, final: bool) -> None:
    """This round's games are all counted, or the next has started without them. If `final`, the season has ended."""
