"""Joining a club, leaving it, and sitting a season out. Every change is made under the club's lock."""

from sqlalchemy import delete, func, insert, select, update

from ..players.player import lock_present_player
from ..refusals.clubs import ClubFull, ClubLinkEnded, InTooManyClubs, IsOrganiser, RemovedFromClub
from ..storage.models import ClubMemberRow, ClubRemovalRow, ClubRow
from ..storage.store import Transaction
from .club import Club, club_of_member, is_member
from .links import ClubLink, open_club_link

MOST_MEMBERS = 100
MOST_CLUBS = 20


def join_by_link(tx: Transaction, token: str, player_id: str) -> Club:
    """A member's repeat changes nothing, even by a link that has ended."""
    lock_present_player(tx, player_id)
    link = open_club_link(tx, token, lock=True)
    if not is_member(tx, link.club.id, player_id):
        check_may_join(tx, link, player_id)
        add_member(tx, link.club.id, player_id)
    return link.club


def check_may_join(tx: Transaction, link: ClubLink, player_id: str | None) -> None:
    """`player_id` is None for a newcomer."""
    if not link.live:
        raise ClubLinkEnded
    removal = select(ClubRemovalRow.link_number).filter_by(club_id=link.club.id, player_id=player_id)
    if player_id and tx.execute(removal).scalar() == link.club.link_number:
        raise RemovedFromClub


def add_member(tx: Transaction, club_id: str, player_id: str) -> None:
    """The player is locked, and then the club."""
    if member_count(tx, club_id) >= MOST_MEMBERS:
        raise ClubFull(MOST_MEMBERS)
    theirs = select(func.count()).where(ClubMemberRow.player_id == player_id)
    if tx.settings.rate_limits and tx.execute(theirs).scalar_one() >= MOST_CLUBS:
        raise InTooManyClubs(MOST_CLUBS)
    tx.execute(insert(ClubMemberRow), {"club_id": club_id, "player_id": player_id, "joined_at": tx.now})
    tx.execute(delete(ClubRemovalRow).filter_by(club_id=club_id, player_id=player_id))


def leave_club(tx: Transaction, club_id: str, player_id: str) -> None:
    """The club goes with its last member."""
    if club_of_member(tx, club_id, player_id, lock=True).organiser_id != player_id:
        drop_member(tx, club_id, player_id)
    elif member_count(tx, club_id) > 1:
        raise IsOrganiser
    else:
        delete_club(tx, club_id)


def sit_out(tx: Transaction, club_id: str, player_id: str, out: bool = True) -> Club:
    """Of the next season that starts."""
    club = club_of_member(tx, club_id, player_id, lock=True)
    tx.execute(update(ClubMemberRow).filter_by(club_id=club_id, player_id=player_id).values(sits_out=out))
    return club


def member_count(tx: Transaction, club_id: str) -> int:
    return tx.execute(select(func.count()).where(ClubMemberRow.club_id == club_id)).scalar_one()


def drop_member(tx: Transaction, club_id: str, player_id: str) -> None:
    tx.execute(delete(ClubMemberRow).filter_by(club_id=club_id, player_id=player_id))


def delete_club(tx: Transaction, club_id: str) -> None:
    tx.execute(delete(ClubRow).where(ClubRow.id == club_id))
