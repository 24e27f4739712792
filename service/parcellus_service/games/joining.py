"""A guest logs in as a player, and brings their games along. The log is never rewritten."""

from sqlalchemy import select, update
from sqlalchemy.orm import aliased

from ..clubs.accounts import hand_over_clubs
from ..players.accounts import change_player
from ..players.chores import Kind, pass_on_chores
from ..players.codes import check_code, use_checked_code
from ..players.leaving import retire
from ..players.mutes import hand_over_mutes
from ..players.player import Player, lock_present_player, lock_to_retire
from ..ratings.accounts import hand_over_rating
from ..refusals.players import BothAtOneTable
from ..refusals.values import Invalid, NotAGuest
from ..storage.models import PlayerRow, SeatRow
from ..storage.quotas import require_quota
from ..storage.store import Transaction
from .chores.finding import UNDER_WAY
from .chores.running import ask_for

# Or many guests' shares of the server could be gathered in one player.
JOINS_A_DAY = 5
_TAKING_OVER: tuple[Kind, ...] = ("take_seats", "take_titles", "take_talk")
_OTHER = aliased(SeatRow)


def log_in_and_join(tx: Transaction, code: str, guest_id: str) -> Player:
    """Within `changing`. A refusal leaves the code unused, and the guest as they were.

    A placeholder gives way to the guest's name.
    """
    player_id = check_code(tx, "login_code", code).player_id
    locked = {it: lock_present_player(tx, it) for it in sorted({guest_id, player_id})}
    use_checked_code(tx, "login_code", code)
    guest, player = locked[guest_id], locked[player_id]
    if guest.id != player.id:
        if guest.email_confirmed:
            raise Invalid.at("join", NotAGuest())
        require_quota(tx, "joins", f"joins:{player.id}", JOINS_A_DAY)
        # A new name too waits for all who hold its player. One of them may hold both, and takes them in this order.
        for player_id in sorted([guest.id, player.id] if _takes_name(player, guest) else [guest.id]):
            lock_to_retire(tx, player_id)
        return _join(tx, guest, player)
    return player


def _takes_name(player: Player, guest: Player) -> bool:
    return player.needs_name and not guest.needs_name


def _join(tx: Transaction, guest: Player, player: Player) -> Player:
    _check_apart(tx, guest, player)
    retire(tx, guest.id)
    if _takes_name(player, guest):
        player = change_player(tx, player.id, {"name": guest.name})
    with_earlier_guests = (PlayerRow.id == guest.id) | (PlayerRow.joined_to == guest.id)
    tx.execute(update(PlayerRow).where(with_earlier_guests).values(joined_to=player.id))
    pass_on_chores(tx, guest.id, player.id, _TAKING_OVER)
    for kind in _TAKING_OVER:
        ask_for(tx, player.id, kind, guest.id)
    ask_for(tx, guest.id, "erase_guest")
    hand_over_mutes(tx, guest.id, player.id)
    hand_over_clubs(tx, guest.id, player.id)
    hand_over_rating(tx, guest.id, player.id)
    return player


def _check_apart(tx: Transaction, guest: Player, player: Player) -> None:
    """At a table that is not over, only a declined seat is on the shelf `unplayed`."""
    both = (
        select(SeatRow.game_id, SeatRow.status)
        .join(_OTHER, (_OTHER.game_id == SeatRow.game_id) & (_OTHER.player_id == player.id))
        .where(SeatRow.player_id == guest.id, SeatRow.status.in_(UNDER_WAY))
        .where(SeatRow.shelf != "unplayed", _OTHER.shelf != "unplayed")
    )
    if shared := tx.execute(both.limit(1)).first():
        raise BothAtOneTable(guest.name, player.name, shared.game_id, dealt=shared.status == "playing")
