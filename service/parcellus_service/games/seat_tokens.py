"""Secrets that mail carries. Each acts for one seat, for as long as the address that it went to is that seat's.

A reply token stands for one turn, or for the seat with no right to move. A link opens the seat's table in a browser.
Like a code, each is worked out from its row's id and the secret key, and stored only as a hash. A reply token
ends in a signature of its address, which says whom it went to even if a restore has lost its row.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import bindparam, insert, select

from ..addresses import address_key
from ..players.mail_secrets import mail_secret
from ..players.tokens import digest
from ..storage.ids import new_id
from ..storage.models import SeatTokenRow
from ..storage.rows import from_row
from ..storage.store import Transaction
from .store.card_table import CardTable

Purpose = Literal["reply", "link"]
_SHARED = select(SeatTokenRow.id, SeatTokenRow.digest).filter_by(
    question=None,
    restored=False,
    **{name: bindparam(name) for name in ("game_id", "seat", "address", "purpose", "fingerprinted")},
)
_SHARED_BY_TURN, _SHARED_BY_SEAT = _SHARED.filter_by(turn=bindparam("turn")), _SHARED.filter_by(turn=None)
_BY_DIGEST = select(SeatTokenRow).filter_by(digest=bindparam("digest"), purpose=bindparam("purpose"))


@dataclass(frozen=True, slots=True)
class SeatToken:
    id: str
    game_id: str
    seat: int
    turn: int | None
    address: str
    created_at: datetime
    fingerprinted: bool
    question: str | None
    restored: bool = False

    def holds_at(self, table: CardTable) -> bool:
        return table.chairs[self.seat].replies_from == self.address


def token_for(
    tx: Transaction,
    game_id: str,
    seat: int,
    turn: int | None,
    address: str,
    purpose: Purpose = "reply",
    *,
    question: str | None = None,
) -> str:
    """The same in every mail about the same turn, but for a mail that asks a `question`, which has one to itself."""
    place = {"game_id": game_id, "seat": seat, "turn": turn, "address": address_key(address), "purpose": purpose}
    # A reply token of the first release is not used again, so that its mails are never judged by a later one's words.
    place |= {"fingerprinted": purpose == "reply", "question": question}
    shared = _SHARED_BY_SEAT if turn is None else _SHARED_BY_TURN
    signed_for = address if purpose == "reply" else None
    for token_id, stored in [] if question else tx.execute(shared, place).all():
        # They differ if the host has changed the secret key.
        if digest(token := _token(tx, token_id, signed_for)) == stored:
            return token
    token_id = new_id(26)
    token = _token(tx, token_id, signed_for)
    tx.execute(insert(SeatTokenRow), {"id": token_id, "digest": digest(token), "created_at": tx.now, **place})
    return token


def link_for(tx: Transaction, game_id: str, seat: int, address: str) -> str:
    return f"{tx.settings.public_url}/t/{token_for(tx, game_id, seat, None, address, 'link')}"


def find_seat_token(tx: Transaction, token: str, purpose: Purpose = "reply") -> SeatToken | None:
    """A link is no reply token, and a reply token no link."""
    row = tx.execute(_BY_DIGEST, {"digest": digest(token.lower()), "purpose": purpose}).mappings().first()
    return from_row(SeatToken, row) if row else None


def _token(tx: Transaction, token_id: str, signed_for: str | None) -> str:
    return mail_secret(tx, f"reply:{token_id}", signed_for)
