"""The language of whoever is at an address, who may have no player yet."""

from sqlalchemy import select

from ..clubs.answering import language_of_inviter
from ..clubs.invitations import invitation_to
from ..players.mailboxes import mailbox_of
from ..players.player import owner_of
from ..storage.models import MailboxRow, PlayerRow, SeatRow
from ..storage.store import Transaction


def language_at_table(tx: Transaction, game_id: str | None, address: str) -> str:
    """Whoever has chosen none has that of the table's creator, who invited them."""
    if own := own_language(tx, address):
        return own
    of_creator = select(PlayerRow.language).join(SeatRow, SeatRow.player_id == PlayerRow.id)
    return tx.execute(of_creator.where(SeatRow.game_id == game_id, SeatRow.seat == 0)).scalar() or "en"


def language_in_club(tx: Transaction, club_id: str, address: str) -> str:
    return own_language(tx, address) or language_of_inviter(tx, invitation_to(tx, club_id, address))


def language_of_mailbox(tx: Transaction, mailbox_id: str) -> str | None:
    address = tx.execute(select(MailboxRow.address).where(MailboxRow.id == mailbox_id)).scalar()
    return own_language(tx, address) if address else None


def own_language(tx: Transaction, address: str) -> str | None:
    owner = owner_of(tx, address)
    return owner.language if owner else mailbox_of(tx, address).language
