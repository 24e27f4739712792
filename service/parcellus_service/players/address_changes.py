"""Giving, changing and confirming an address. A confirmed one works until the next is confirmed, so a typo is safe."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import update
from sqlalchemy.exc import IntegrityError

from ..addresses import address_key
from ..notices import outbox
from ..notices.kinds import NoticeKind
from ..refusals.players import EmailTaken
from ..storage.batches import delete_some
from ..storage.models import ClubTokenRow, PlayerRow, SeatTokenRow
from ..storage.quotas import spend_quota
from ..storage.store import Transaction
from .chores import Chore, add_chore
from .codes import send_confirm_code, use_code, withdraw_codes
from .mailboxes import mailbox_of, reopen_mailbox
from .player import Player, get_player, lock_present_player

_WARNINGS_A_DAY = 5


@dataclass(frozen=True)
class AddressChange(NoticeKind):
    """To the confirmed address, whose reader may not be who asked."""

    name = "address_change"
    step: Literal["asked", "made", "removed"]
    new: str | None = None


def claim_address(tx: Transaction, player: Player, address: str | None) -> None:
    """None removes every address. The confirmed one again calls off a change. `player` must be locked."""
    if address is None:
        _give_up_address(tx, player, AddressChange("removed"))
        _set(tx, player, email=None, confirmed_key=None, next_email=None)
        return
    key, waiting = address_key(address), player.unconfirmed_email
    if key != address_key(waiting or ""):
        withdraw_codes(tx, player.id, but_for=player.confirmed_key)
        if not player.email_confirmed:
            _set(tx, player, email=address)
        elif key == player.confirmed_key:
            _set(tx, player, next_email=None)
        else:
            _set(tx, player, next_email=address)
            if spend_quota(tx, f"address-change:{player.id}", _WARNINGS_A_DAY, timedelta(days=1)) is None:
                _tell(tx, player, AddressChange("asked", address))
    if key != player.confirmed_key or mailbox_of(tx, address).blocked:
        send_confirm_code(tx, player, address)


def confirm_address(tx: Transaction, player_id: str, code: str) -> Player:
    player = lock_present_player(tx, player_id)
    proof = use_code(tx, "confirm_code", code, player_id)
    if address_key(proof.address) != player.confirmed_key:
        address = player.unconfirmed_email or proof.address
        try:
            # The unique key decides, so two who confirm at once cannot both win.
            _set(tx, player, email=address, confirmed_key=address_key(proof.address), next_email=None)
        except IntegrityError:
            raise EmailTaken from None
        if player.email_confirmed:
            _give_up_address(tx, player, AddressChange("made", address))
    reopen_mailbox(tx, proof.address)
    return get_player(tx, player_id)


def _give_up_address(tx: Transaction, player: Player, why: AddressChange) -> None:
    """Nothing that went to the old address may act any more."""
    withdraw_codes(tx, player.id)
    if player.confirmed_key:
        add_chore(tx, Chore(player.id, "end_links", player.confirmed_key))
        _tell(tx, player, why)


def end_some_links(tx: Transaction, chore: Chore) -> bool:
    """Of those that went to the chore's address, reply tokens included."""
    return any(delete_some(tx, model, model.address == chore.subject) for model in (SeatTokenRow, ClubTokenRow))


def _tell(tx: Transaction, player: Player, details: AddressChange) -> None:
    if player.email:
        outbox.queue(tx, details, player.email, player.id)


def _set(tx: Transaction, player: Player, **values: str | None) -> None:
    tx.execute(update(PlayerRow).where(PlayerRow.id == player.id).values(values))
