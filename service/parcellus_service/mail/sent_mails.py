"""The fingerprints of our mails, by which a reply's quotation is told from what was typed."""

from sqlalchemy import bindparam, insert, select, update

from ..games.seat_tokens import SeatToken
from ..storage.models import ClubTokenRow, SentMailRow
from ..storage.store import Transaction

_MOST_VERSIONS = 4
_MOST_MAILS = 30
_LANGUAGE = " language:"
_STORED = select(SentMailRow.fingerprint).where(SentMailRow.id == bindparam("id"))
_ADD = insert(SentMailRow)


def in_language(fingerprint: str, code: str) -> str:
    """With the mail's language at its end, past all that the reader looks at."""
    return f"{fingerprint}{_LANGUAGE}{code}"


def languages_of(fingerprints: tuple[str, ...]) -> list[str]:
    return [code for it in fingerprints if (code := it.partition(_LANGUAGE)[2])]


def remember_mail(tx: Transaction, notice_id: str, token_id: str, fingerprint: str) -> None:
    """A mail that is tried again may read differently, and any of the tries may have arrived."""
    stored = tx.execute(_STORED, {"id": notice_id}).scalar()
    if stored is None:
        row = {"id": notice_id, "ticket_id": token_id, "fingerprint": fingerprint, "created_at": tx.now}
        tx.execute(_ADD, row)
    elif (kept := _with_version(stored, fingerprint)) != stored:
        tx.execute(update(SentMailRow).where(SentMailRow.id == notice_id).values(fingerprint=kept, ticket_id=token_id))


def remember_club_mail(tx: Transaction, notice_id: str, fingerprint: str) -> None:
    """A club's mail has a token to itself, with which this is kept."""
    mine = {"notice_id": notice_id, "purpose": "reply"}
    stored = tx.execute(select(ClubTokenRow.fingerprint).filter_by(**mine)).scalar()
    tx.execute(update(ClubTokenRow).filter_by(**mine).values(fingerprint=_with_version(stored, fingerprint)))


def _with_version(stored: str | None, fingerprint: str) -> str:
    versions = stored.split("\n") if stored else []
    return "\n".join(versions if fingerprint in versions else [*versions, fingerprint][-_MOST_VERSIONS:])


def fingerprints_for(tx: Transaction, seat_token: SeatToken, answered: str | None) -> tuple[str, ...]:
    """Of the mail that a reply names, or else of all that carried its token. None if it may be a mail that has none."""
    with_token = select(SentMailRow.fingerprint).where(SentMailRow.ticket_id == seat_token.id)
    if not seat_token.fingerprinted or (seat_token.restored and not answered):
        return ()
    query = with_token.where(SentMailRow.id == answered) if answered else with_token
    stored = tx.execute(query.limit(_MOST_MAILS + 1)).scalars().all()
    return () if len(stored) > _MOST_MAILS else tuple(version for row in stored for version in row.split("\n"))
