"""The token in a club's link."""

from typing import NamedTuple

from ..players.player import get_player
from ..refusals.clubs import ClubLinkEnded, NoSuchClub, NoSuchClubLink
from ..settings import Settings
from ..storage.link_tokens import LinkTokens
from ..storage.store import Transaction
from .club import ID_LENGTH, Club, get_club

_TOKENS = LinkTokens("club-link", id_length=ID_LENGTH, most_digits=9)


class ClubLink(NamedTuple):
    club: Club
    live: bool


def club_url(settings: Settings, club: Club) -> str:
    return f"{settings.public_url}/clubs/join/{_TOKENS.make(settings, club.id, club.link_number)}"


def read_club_token(settings: Settings, typed: str) -> tuple[str, int] | None:
    """The club's id and the link's number, from the token or the whole link."""
    return _TOKENS.read(settings, typed)


def open_club_link(tx: Transaction, token: str, *, lock: bool = False) -> ClubLink:
    """The link of an organiser who is blocked lets nobody in."""
    if (found := read_club_token(tx.settings, token)) is None:
        raise NoSuchClubLink
    try:
        club = get_club(tx, found[0], lock=lock)
    except NoSuchClub:
        raise ClubLinkEnded from None
    return ClubLink(club, club.link_number == found[1] and not get_player(tx, club.organiser_id).blocked)
