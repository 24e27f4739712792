"""The token in a club's link: the club's id, the link's number, and the server's signature of both.

Nothing of it is stored, yet the organiser can be shown it again.
"""

import hmac
import re
from typing import NamedTuple

from ..players.player import get_player
from ..refusals.clubs import ClubLinkEnded, NoSuchClub, NoSuchClubLink
from ..settings import Settings
from ..storage.ids import TOKEN_LENGTH, spell
from ..storage.store import Transaction
from .club import ID_LENGTH, Club, get_club

_TOKEN = re.compile(rf"([0-9a-z]{{{ID_LENGTH}}})([1-9][0-9]{{0,8}})[0-9a-z]{{{TOKEN_LENGTH}}}")


class ClubLink(NamedTuple):
    club: Club
    live: bool


def club_url(settings: Settings, club: Club) -> str:
    return f"{settings.public_url}/clubs/join/{_token(settings, club.id, club.link_number)}"


def read_club_token(settings: Settings, typed: str) -> tuple[str, int] | None:
    """The club's id and the link's number. It takes the whole link too, with what a chat app may add to its end."""
    token = typed.strip().lower().rpartition("/join/")[2].rstrip(".,;:!?)>/")
    if found := _TOKEN.fullmatch(token):
        club_id, number = found[1], int(found[2])
        if hmac.compare_digest(token, _token(settings, club_id, number)):
            return club_id, number
    return None


def open_club_link(tx: Transaction, token: str, *, lock: bool = False) -> ClubLink:
    """The link of an organiser who is blocked lets nobody in."""
    if (found := read_club_token(tx.settings, token)) is None:
        raise NoSuchClubLink
    try:
        club = get_club(tx, found[0], lock=lock)
    except NoSuchClub:
        raise ClubLinkEnded from None
    return ClubLink(club, club.link_number == found[1] and not get_player(tx, club.organiser_id).blocked)


def _token(settings: Settings, club_id: str, number: int) -> str:
    signature = hmac.digest(settings.secret_key, f"club-link:{club_id}:{number}".encode(), "sha256")
    return f"{club_id}{number}{spell(signature)[:TOKEN_LENGTH]}"
