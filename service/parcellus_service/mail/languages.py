"""The language of whoever is at an address, who may have no player yet."""

from sqlalchemy import select

from ..clubs.answering import language_of_inviter
from ..clubs.invitations import ClubInvitation, invitation_to
from ..notices.claims import Notice
from ..players.mailboxes import mailbox_of
from ..players.player import get_player, owner_of
from ..storage.models import PlayerRow, SeatRow
from ..storage.store import Transaction
from ..wording.catalogues import language_codes
from .replies.club_outcomes import ClubAnswer
from .sent_mails import languages_of


def language_for(tx: Transaction, notice: Notice) -> str:
    if notice.player_id:
        return get_player(tx, notice.player_id).language
    if isinstance(notice.details, ClubInvitation | ClubAnswer):
        return language_in_club(tx, notice.details.club_id, notice.address)
    return language_at_table(tx, notice.game_id, notice.address)


def language_at_table(tx: Transaction, game_id: str | None, address: str) -> str:
    """Whoever has chosen none has that of the table's creator, who invited them."""
    if own := _own_language(tx, address):
        return own
    of_creator = select(PlayerRow.language).join(SeatRow, SeatRow.player_id == PlayerRow.id)
    return tx.execute(of_creator.where(SeatRow.game_id == game_id, SeatRow.seat == 0)).scalar() or "en"


def language_in_club(tx: Transaction, club_id: str, address: str) -> str:
    return _own_language(tx, address) or language_of_inviter(tx, invitation_to(tx, club_id, address))


def understood(own: str, fingerprints: tuple[str, ...]) -> tuple[str, ...]:
    """In a reply: the sender's language, that of the mail if they have changed theirs since, and English."""
    codes = dict.fromkeys([own, *languages_of(fingerprints)])
    return (*(code for code in codes if code != "en" and code in language_codes()), "en")


def _own_language(tx: Transaction, address: str) -> str | None:
    owner = owner_of(tx, address)
    return owner.language if owner else mailbox_of(tx, address).language
