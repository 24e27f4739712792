"""Bearer tokens. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select

from ..refusals.players import NoSuchToken
from ..storage.ids import new_id
from ..storage.models import TokenRow
from ..storage.player_lookups import holder_of_digest
from ..storage.quotas import require_quota
from ..storage.store import Transaction

MAX_LABEL_LENGTH = 64
TOKENS_A_DAY = 100


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    label: str | None
    created_at: datetime
    current: bool


def digest(secret: str) -> str:
    """The secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(tx: Transaction, player_id: str, label: str | None) -> tuple[Token, str]:
    require_quota(tx, "tokens", f"tokens:{player_id}", TOKENS_A_DAY)
    token, secret = Token(new_id(8), label, tx.now, current=False), f"pcl_{secrets.token_urlsafe(32)}"
    row = {"digest": digest(secret), "id": token.id, "player_id": player_id, "label": label, "created_at": tx.now}
    tx.execute(insert(TokenRow), row)
    return token, secret


def token_holder(tx: Transaction, secret: str) -> str | None:
    return holder_of_digest(tx, digest(secret))


def list_tokens(tx: Transaction, player_id: str, secret_in_use: str) -> list[Token]:
    rows = tx.execute(select(TokenRow).where(TokenRow.player_id == player_id).order_by(TokenRow.created_at))
    return [Token(row.id, row.label, row.created_at, row.digest == digest(secret_in_use)) for row in rows]


def revoke_token(tx: Transaction, player_id: str, token_id: str) -> None:
    if not tx.execute(delete(TokenRow).where(TokenRow.player_id == player_id, TokenRow.id == token_id)).rowcount:
        raise NoSuchToken
