"""Signing up, changing one's details, confirming an address and logging in."""

import hmac
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Executable, delete, insert, update
from sqlalchemy.exc import IntegrityError

from ..addresses import address_key
from ..limits import LOGINS, SIGN_UPS
from ..refusals import Refusal
from ..refusals.players import EmailTaken, NameTaken, SignupCodeNeeded
from ..storage.ids import new_id
from ..storage.models import PlayerRow, SeatTokenRow
from ..storage.store import Transaction
from .codes import send_code, use_code, withdraw_codes
from .mailboxes import mailbox_of, reopen_mailbox
from .names import name_key
from .player import Kind, Player, get_player, lock_player, owner_of
from .times import check_absence
from .tokens import digest
from .webhooks import set_webhook


def sign_up(
    tx: Transaction, name: str, kind: Kind = "human", email: str | None = None, signup_code: str | None = None
) -> Player:
    tx.limits.spend(SIGN_UPS)
    wanted = tx.settings.signup_code
    if wanted and not hmac.compare_digest(digest(wanted), digest((signup_code or "").strip())):
        raise SignupCodeNeeded(gave_one=bool(signup_code))
    player = create_player(tx, name, kind)
    if email:
        _claim_address(tx, player, email)
    return get_player(tx, player.id)


def create_player(tx: Transaction, name: str, kind: Kind) -> Player:
    player_id = new_id()
    settings = {"auto_accept": kind == "bot", "auto_pass": kind == "human", "notify_email": True}
    row = {"id": player_id, "name": name, "name_key": name_key(name), "kind": kind, "created_at": tx.now}
    _unless_taken(tx, insert(PlayerRow).values(**row, **settings), NameTaken(name))
    return get_player(tx, player_id)


def change_player(tx: Transaction, player_id: str, changes: Mapping[str, Any]) -> Player:
    player = lock_player(tx, player_id)
    mine = update(PlayerRow).where(PlayerRow.id == player_id)
    settings = dict(changes)
    if until := settings.get("away_until"):
        check_absence(until, tx.now)
    if name := settings.pop("name", None):
        _unless_taken(tx, mine.values(name=name, name_key=name_key(name), needs_name=False), NameTaken(name))
    if "webhook_url" in settings:
        set_webhook(tx, player_id, settings.pop("webhook_url"))
    if "email" in settings:
        _claim_address(tx, player, settings.pop("email"))
    elif settings.get("notify_email") and player.email and mailbox_of(tx, player.email).stopped:
        # Only the address's owner may undo a stop, so it takes a code.
        send_code(tx, "confirm_code", player.id, player.email)
    if settings:
        tx.execute(mine.values(**settings))
    return get_player(tx, player_id)


def confirm_address(tx: Transaction, player_id: str, code: str) -> Player:
    lock_player(tx, player_id)
    proof = use_code(tx, "confirm_code", code, player_id)
    confirm = update(PlayerRow).where(PlayerRow.id == player_id).values(confirmed_key=address_key(proof.address))
    _unless_taken(tx, confirm, EmailTaken())
    reopen_mailbox(tx, proof.address)
    return get_player(tx, player_id)


def request_login(tx: Transaction, address: str) -> None:
    """Quiet about whether the address is known."""
    tx.limits.spend(LOGINS)
    if (player := owner_of(tx, address)) and player.email and not player.blocked:
        send_code(tx, "login_code", player.id, player.email)


def log_in(tx: Transaction, code: str) -> Player:
    return get_player(tx, use_code(tx, "login_code", code).player_id)


def _claim_address(tx: Transaction, player: Player, address: str | None) -> None:
    if not (address and player.email and address_key(address) == address_key(player.email)):
        # Nothing that went to the old address may act any more.
        withdraw_codes(tx, player.id)
        tx.execute(delete(SeatTokenRow).where(SeatTokenRow.address == player.confirmed_key))
        tx.execute(update(PlayerRow).where(PlayerRow.id == player.id).values(email=address, confirmed_key=None))
    elif player.email_confirmed and not mailbox_of(tx, address).blocked:
        return
    if address:
        send_code(tx, "confirm_code", player.id, address)


def _unless_taken(tx: Transaction, statement: Executable, refusal: Refusal) -> None:
    """The unique key decides, so two who ask at once cannot both win."""
    try:
        tx.execute(statement)
    except IntegrityError:
        raise refusal from None
