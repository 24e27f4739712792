"""Secrets that a club's mail carries. Each is of one mail, and acts in one club for the address that it went to.

A reply token is in the mail's headers. A link, which only an invitation has, opens that invitation in a browser.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import insert, select, update

from ..addresses import address_key
from ..players.mail_secrets import mail_secret
from ..players.tokens import digest
from ..storage.models import ClubTokenRow
from ..storage.rows import from_row
from ..storage.store import Transaction

Purpose = Literal["reply", "link"]
ClubQuestion = Literal["join", "leave", "name", "stop", "start"]


@dataclass(frozen=True, slots=True)
class ClubToken:
    notice_id: str
    club_id: str
    address: str
    question: ClubQuestion | None
    fingerprint: str | None
    created_at: datetime


def club_token_for(
    tx: Transaction,
    notice_id: str,
    club_id: str,
    address: str,
    question: ClubQuestion | None = None,
    purpose: Purpose = "reply",
) -> str:
    """The same each time that the mail is tried."""
    token = mail_secret(tx, f"club-{purpose}:{notice_id}", address if purpose == "reply" else None)
    key, latest = {"notice_id": notice_id, "purpose": purpose}, {"digest": digest(token), "question": question}
    if not tx.execute(update(ClubTokenRow).filter_by(**key).values(latest)).rowcount:
        place = {"club_id": club_id, "address": address_key(address), "created_at": tx.now}
        tx.execute(insert(ClubTokenRow), {**key, **latest, **place})
    return token


def invitation_url(tx: Transaction, notice_id: str, club_id: str, address: str) -> str:
    return f"{tx.settings.public_url}/clubs/invited/{club_token_for(tx, notice_id, club_id, address, purpose='link')}"


def find_club_token(tx: Transaction, token: str, purpose: Purpose = "reply") -> ClubToken | None:
    """A link is no reply token, and a reply token no link."""
    row = tx.execute(select(ClubTokenRow).filter_by(digest=digest(token.lower()), purpose=purpose)).mappings().first()
    return from_row(ClubToken, row) if row else None
