"""Signing up, changing one's details and logging in."""

import hmac
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from sqlalchemy import Executable, insert, update
from sqlalchemy.exc import IntegrityError

from ..limits import LOGINS, SIGN_UPS
from ..refusals import Refusal
from ..refusals.players import NameTaken, SignupCodeNeeded
from ..storage.ids import new_id
from ..storage.models import PlayerRow
from ..storage.store import Transaction
from .address_changes import claim_address
from .codes import check_code, send_confirm_code, send_login_code, use_checked_code
from .mailboxes import mailbox_of
from .names import name_key
from .player import Kind, Player, get_player, lock_present_player
from .times import check_absence
from .tokens import digest
from .webhooks import set_webhook


def sign_up(
    tx: Transaction,
    name: str,
    kind: Kind = "human",
    email: str | None = None,
    signup_code: str | None = None,
    language: str = "en",
) -> Player:
    tx.limits.spend(SIGN_UPS)
    wanted = tx.settings.signup_code
    if wanted and not hmac.compare_digest(digest(wanted), digest((signup_code or "").strip())):
        raise SignupCodeNeeded(gave_one=bool(signup_code))
    player = create_player(tx, name, kind, language)
    if email:
        claim_address(tx, player, email)
    return get_player(tx, player.id)


def create_player(tx: Transaction, name: str, kind: Kind, language: str = "en") -> Player:
    player_id = new_id()
    settings = {"auto_accept": kind == "bot", "auto_pass": kind == "human", "notify_email": True, "language": language}
    row = {"id": player_id, "name": name, "name_key": name_key(name), "kind": kind, "created_at": tx.now}
    _unless_taken(tx, insert(PlayerRow).values(**row, **settings), NameTaken(name))
    return get_player(tx, player_id)


def change_player(tx: Transaction, player_id: str, changes: Mapping[str, Any]) -> Player:
    player = lock_present_player(tx, player_id)
    mine = update(PlayerRow).where(PlayerRow.id == player_id)
    settings = dict(changes)
    if until := settings.get("away_until"):
        check_absence(until, tx.now)
    if name := settings.pop("name", None):
        _unless_taken(tx, mine.values(name=name, name_key=name_key(name), needs_name=False), NameTaken(name))
    if "webhook_url" in settings:
        set_webhook(tx, player_id, settings.pop("webhook_url"))
    if "email" in settings:
        claim_address(tx, player, settings.pop("email"))
    elif settings.get("notify_email") and player.email and mailbox_of(tx, player.email).stopped:
        # Only the address's owner may undo a stop, so it takes a code.
        send_confirm_code(tx, player, player.email)
    if settings:
        tx.execute(mine.values(**settings))
    return get_player(tx, player_id)


def request_login(tx: Transaction, address: str) -> timedelta | None:
    """Quiet about whether the address is known. Returns how long to wait, if no code can go now."""
    tx.limits.spend(LOGINS)
    return send_login_code(tx, address)


def log_in(tx: Transaction, code: str) -> Player:
    player = lock_present_player(tx, check_code(tx, "login_code", code).player_id)
    use_checked_code(tx, "login_code", code)
    return player


def _unless_taken(tx: Transaction, statement: Executable, refusal: Refusal) -> None:
    """The unique key decides, so two who ask at once cannot both win."""
    try:
        tx.execute(statement)
    except IntegrityError:
        raise refusal from None
