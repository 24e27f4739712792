"""How often one player may make another hear of a table that is not dealt: invitations, call-offs and empty seats.

Past a limit the thing is still done, and shows among the other's games, but brings no mail, push or webhook. What is
counted never depends on a mute, on whose an address is, or on whether anything could be sent.
"""

from dataclasses import replace
from typing import Literal

from sqlalchemy import select

from ..players.player import Player
from ..storage import quotas
from ..storage.ids import new_id
from ..storage.models import SeatRow
from ..storage.store import Transaction
from .store.card_table import CardTable, Chair

FROM_ONE_A_DAY = 30
# From everyone together. Each sender's first few are counted apart, so a handful of accounts cannot shut out the rest.
FIRST_FEW = 2
FIRSTS_A_DAY = 120
OTHERS_A_DAY = 60


def charge_invitation(tx: Transaction, game_id: str, host: Player, chair: Chair, *, rated: bool) -> Chair:
    """The chair, made quiet if it is past a limit. One that is accepted at once tells nobody, and is free."""
    guest = chair.player
    if guest and guest.auto_accept and not (rated or chair.invited or chair.hidden or guest.blocked):
        return chair
    return replace(chair, quiet=_charge(tx, game_id, Chair(host), chair))


def may_tell(tx: Transaction, table: CardTable, by_seat: int, seat: int) -> bool:
    """Of something that `by_seat` has done to a waiting table. Ask once, since it is counted."""
    chair = table.chairs[seat]
    if chair.quiet == "told" and not table.game.seats[seat].accepted:
        return False
    return seat == by_seat or _charge(tx, table.id, table.chairs[by_seat], chair) is None


def _charge(tx: Transaction, game_id: str, sender: Chair, receiver: Chair) -> Literal["told", "untold"] | None:
    """A sender is told only of limits on the name or the address that they gave, or the two could be matched."""
    if not tx.settings.rate_limits or not (senders := _as_sender(sender)) or not (as_given := _as_given(receiver)):
        return None
    quotas.take_turns(tx, senders[0])
    item, player_id = f"{game_id}:{new_id(8)}", None if receiver.invited else as_given
    pairs = {f"pester:{it}:{as_given}": FROM_ONE_A_DAY for it in senders}
    firsts, others = f"pester-firsts:{as_given}", f"pester-others:{as_given}"

    def limits() -> dict[str, int]:
        is_first = max(quotas.tallies(tx, pairs).values()) < FIRST_FEW
        return pairs | ({firsts: FIRSTS_A_DAY} if is_first else {others: OTHERS_A_DAY})

    if not quotas.spend_all(tx, limits(), item) and not (
        _forget_dealt(tx, [*pairs, firsts, others], player_id) and quotas.spend_all(tx, limits(), item)
    ):
        return "told"
    # A name and an address, or several names, may lead to one inbox.
    if not (address := receiver.invited or (receiver.player and receiver.player.email)):
        return None
    inbox = {f"pester-inbox:{it}:{quotas.inbox_key(address)}": FROM_ONE_A_DAY for it in senders}
    within = quotas.spend_all(tx, inbox, item) or (
        _forget_dealt(tx, list(inbox), receiver.player.id if receiver.player else None)
        and quotas.spend_all(tx, inbox, item)
    )
    return None if within else "untold"


def _forget_dealt(tx: Transaction, counts: list[str], player_id: str | None) -> bool:
    """A table at which the receiver went on to play was welcome. Returns whether there was one."""
    if player_id is None:
        return False
    games = {item: item.partition(":")[0] for item in quotas.items_in(tx, counts)}
    theirs = select(SeatRow.game_id, SeatRow.player_id).where(
        SeatRow.game_id.in_(set(games.values())), (SeatRow.status == "playing") | (SeatRow.shelf == "played")
    )
    dealt = {row.game_id for row in tx.execute(theirs) if row.player_id == player_id}
    if dealt:
        quotas.give_back(tx, counts, [item for item, game_id in games.items() if game_id in dealt])
    return bool(dealt)


def _as_sender(chair: Chair) -> list[str]:
    """Accounts whose addresses lead to one inbox count as one, and a new address is no fresh start."""
    address = chair.player.confirmed_key if chair.player else chair.invited
    return [*([chair.player.id] if chair.player else []), *([quotas.inbox_key(address)] if address else [])]


def _as_given(chair: Chair) -> str | None:
    return quotas.inbox_key(chair.invited) if chair.invited else chair.player.id if chair.player else None
