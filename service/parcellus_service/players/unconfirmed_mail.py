"""The server's daily budget of mail to addresses that nobody has confirmed, which keeps it from being used for spam.

Each mail is charged to the player who caused it. The more of the budget is gone, the less any one of them may have.
"""

from datetime import timedelta
from typing import Literal

from ..refusals.players import LimitReached
from ..storage.ids import new_id
from ..storage.quotas import count_in, is_counted, tallies, time_until_room
from ..storage.store import Transaction

MAILS_A_DAY = 200
# By address, for each player, to tables and clubs together.
INVITATIONS_A_DAY = 20
# The last of the budget is kept for each player's first few, such as a newcomer's code and two invitations.
KEPT_BACK = 90
FIRST_FEW = 2
# A player may go on while this many times what they have used is left, so one alone gets a quarter.
_LEFT_FOR_OTHERS = 3
_SERVERS = "unconfirmed"

# Apart, or a player could tell from their room for codes whether an address that they invited is confirmed.
Cause = Literal["codes", "tables"]


def spend_invitations(tx: Transaction, player_id: str, count: int = 1) -> None:
    """All or none, of at most a day's."""
    if not tx.settings.rate_limits:
        return
    what = f"invitations:{player_id}"
    if wait := time_until_room(tx, what, INVITATIONS_A_DAY - count + 1):
        raise LimitReached("invitations", INVITATIONS_A_DAY, wait)
    for _ in range(count):
        count_in(tx, [what], new_id())


def spend_share(tx: Transaction, cause: Cause, player_id: str | None, item: str) -> timedelta | None:
    """Count one mail, or else say how long it is at least until there is room. One that is tried again counts once."""
    if not tx.settings.rate_limits or is_counted(tx, _SERVERS, item):
        return None
    theirs = f"{_SERVERS}:{cause}:{player_id}"
    used = tallies(tx, [_SERVERS, theirs])
    left = MAILS_A_DAY - used[_SERVERS]
    if left <= (0 if used[theirs] < FIRST_FEW else max(KEPT_BACK, used[theirs] * _LEFT_FOR_OTHERS)):
        return time_until_room(tx, _SERVERS, used[_SERVERS])
    count_in(tx, used, item)
    return None
