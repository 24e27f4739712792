"""The language in which a mail is written, and those in which its reply is read."""

from functools import cache
from importlib.resources import files

from ..clubs.invitations import ClubInvitation
from ..games.address_languages import language_at_table, language_in_club
from ..notices.claims import Notice
from ..players.player import get_player
from ..storage.store import Transaction
from .replies.club_outcomes import ClubAnswer
from .sent_mails import languages_of


def language_for(tx: Transaction, notice: Notice) -> str:
    if notice.player_id:
        return get_player(tx, notice.player_id).language
    if isinstance(notice.details, ClubInvitation | ClubAnswer):
        return language_in_club(tx, notice.details.club_id, notice.address)
    return language_at_table(tx, notice.game_id, notice.address)


def understood(own: str, fingerprints: tuple[str, ...]) -> tuple[str, ...]:
    """In a reply: the sender's language, that of the mail if they have changed theirs since, and English."""
    codes = dict.fromkeys([own, *languages_of(fingerprints)])
    return (*(code for code in codes if code != "en" and _has_words(code)), "en")


@cache
def _has_words(code: str) -> bool:
    """A language whose files have been taken away must not make its players' replies unreadable."""
    return (files(__package__) / "reading" / "words" / f"{code}.toml").is_file()
