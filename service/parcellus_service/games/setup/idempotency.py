"""`Idempotency-Key`: a request for a game that is sent again gets the game that it made before."""

import hashlib
from dataclasses import fields, is_dataclass
from typing import Any

import msgspec
from sqlalchemy import insert, select

from ...refusals.values import Invalid, KeyUsed
from ...storage.models import IdempotencyKeyRow
from ...storage.store import Transaction

# Stored fingerprints have all of these. Never add to them.
_FIRST_FIELDS = {
    *("opponents", "rules", "turn_seconds", "setup"),
    *("climb", "bonus", "empty_hand", "giving", "finish", "target"),
    *("first_dealer", "decks"),
}


def fingerprint(proposal: object) -> str:
    """A field from a later release counts only when it differs from its default, so stored fingerprints stay right."""
    return hashlib.sha256(msgspec.json.encode(_as_first_released(proposal))).hexdigest()


def game_made_with(tx: Transaction, player_id: str, key: str, proposal: object) -> str | None:
    used = select(IdempotencyKeyRow.fingerprint, IdempotencyKeyRow.game_id).filter_by(player_id=player_id, key=key)
    earlier = tx.execute(used).first()
    if earlier and earlier.fingerprint != fingerprint(proposal):
        raise Invalid.at("Idempotency-Key", KeyUsed())
    return earlier.game_id if earlier else None


def remember_key(tx: Transaction, player_id: str, key: str, proposal: object, game_id: str) -> None:
    row = {"player_id": player_id, "key": key, "fingerprint": fingerprint(proposal), "game_id": game_id}
    tx.execute(insert(IdempotencyKeyRow), row)


def _as_first_released(value: Any) -> Any:
    if not is_dataclass(value):
        return value
    counted = (it.name for it in fields(value) if it.name in _FIRST_FIELDS or getattr(value, it.name) != it.default)
    return {name: _as_first_released(getattr(value, name)) for name in counted}
