"""One-time codes, sent by mail.

A code is worked out from its row's id and the secret key, so the database alone gives none away.
"""

import hmac
import unicodedata
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import bindparam, delete, insert, select

from ..addresses import address_key
from ..limits import CODE_TRIES
from ..notices import outbox
from ..notices.kinds import NoticeKind
from ..refusals.players import LimitReached, WrongCode
from ..storage.ids import new_id, spell
from ..storage.models import CodeRow
from ..storage.quotas import spend_quota
from ..storage.store import Transaction
from .tokens import digest

Purpose = Literal["confirm_code", "login_code"]

LIFETIME = timedelta(minutes=30)
CODES_AT_ONCE = 5
CODES_A_DAY = 15
_LOOKALIKES = str.maketrans("oil", "011")
_LIVE = select(CodeRow.id).where(CodeRow.id == bindparam("id"), CodeRow.expires_at > bindparam("now"))


@dataclass(frozen=True, slots=True)
class Proof:
    """Someone has read a code that was sent to this address for this player."""

    player_id: str
    address: str


@dataclass(frozen=True)
class CodeNotice(NoticeKind):
    reopens_mailbox = True
    code_id: str


class ConfirmCode(CodeNotice):
    name = "confirm_code"


class LoginCode(CodeNotice):
    name = "login_code"


def send_code(tx: Transaction, purpose: Purpose, player_id: str, address: str) -> None:
    if wait := _wait_for_room(tx, purpose, player_id, address):
        if purpose == "login_code":
            return  # A refusal would tell that the address is a player's.
        raise LimitReached("codes", CODES_AT_ONCE, wait)
    code_id = new_id(26)
    row = {"id": code_id, "digest": _digest(_code(tx, code_id)), "purpose": purpose, "player_id": player_id}
    tx.execute(insert(CodeRow), {**row, "address": address, "expires_at": tx.now + LIFETIME})
    outbox.queue(tx, (LoginCode if purpose == "login_code" else ConfirmCode)(code_id), address, player_id)


def code_to_send(tx: Transaction, code_id: str) -> str | None:
    """None once the code has expired, been used or been withdrawn."""
    live = tx.execute(_LIVE, {"id": code_id, "now": tx.now}).first()
    return _code(tx, code_id) if live else None


def use_code(tx: Transaction, purpose: Purpose, code: str, player_id: str | None = None) -> Proof:
    tx.limits.spend(CODE_TRIES)
    match = [CodeRow.digest == _digest(code), CodeRow.purpose == purpose, CodeRow.expires_at > tx.now]
    if player_id:
        match.append(CodeRow.player_id == player_id)
    row = tx.execute(delete(CodeRow).where(*match).returning(CodeRow.player_id, CodeRow.address)).first()
    if row is None:
        raise WrongCode(purpose == "login_code", LIFETIME)
    return Proof(row.player_id, row.address)


def withdraw_codes(tx: Transaction, player_id: str) -> None:
    tx.execute(delete(CodeRow).where(CodeRow.player_id == player_id))


def _wait_for_room(tx: Transaction, purpose: Purpose, player_id: str, address: str) -> timedelta | None:
    """Counted so that false claims to an address cannot stop a login, and one claimant cannot shut out its owner."""
    to = f"{purpose}:{digest(address_key(address))[:32]}"
    return (
        spend_quota(tx, f"{to}:{player_id}", CODES_AT_ONCE, LIFETIME)
        or spend_quota(tx, f"{to}:{player_id}:day", CODES_A_DAY)
        or spend_quota(tx, to, CODES_A_DAY + CODES_AT_ONCE)
    )


def _code(tx: Transaction, code_id: str) -> str:
    letters = spell(hmac.digest(tx.settings.secret_key, f"code:{code_id}".encode(), "sha256"))
    return "-".join(letters[start : start + 4] for start in range(0, 16, 4))  # 80 bits


def _digest(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed).lower().strip().removeprefix("code:")
    return digest("".join(filter(str.isalnum, plain)).translate(_LOOKALIKES))
