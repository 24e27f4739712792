"""Working out a secret that mail carries from its row and the secret key, so that only its hash need be stored."""

import hmac

from ..addresses import address_key
from ..storage.ids import TOKEN_LENGTH, spell
from ..storage.store import Transaction

_SIGNATURE_LENGTH = 6


def mail_secret(tx: Transaction, seed: str, signed_for: str | None) -> str:
    """A reply token ends in a signature of its address, which says whom it went to even if a restore loses its row."""
    token = _keyed(tx, seed)[:TOKEN_LENGTH]
    return _signed(tx, token, signed_for) if signed_for else token


def was_mailed_to(tx: Transaction, token: str, address: str) -> bool:
    """Proof enough to write to that address, and for nothing else."""
    return hmac.compare_digest(token, _signed(tx, token, address))


def _signed(tx: Transaction, token: str, address: str) -> str:
    """Without the key, the signature is as hard to guess as the letters that it replaces."""
    start = token[: TOKEN_LENGTH - _SIGNATURE_LENGTH]
    return start + _keyed(tx, f"mailed:{start}:{address_key(address)}")[:_SIGNATURE_LENGTH]


def _keyed(tx: Transaction, text: str) -> str:
    return spell(hmac.digest(tx.settings.secret_key, text.encode(errors="replace"), "sha256"))
