"""A club, and finding one. It is not there for a player who is no member."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from ..players.player import PLAYER_COLUMNS, Player
from ..refusals.clubs import NoSuchClub, NotOrganiser
from ..storage.models import ClubMemberRow, ClubRow, PlayerRow
from ..storage.rows import columns_for, from_row
from ..storage.store import Transaction

ID_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    name: str
    organiser_id: str
    link_number: int
    created_at: datetime


@dataclass(frozen=True, slots=True)
class Member:
    player: Player
    sits_out: bool


def get_club(tx: Transaction, club_id: str, *, lock: bool = False) -> Club:
    query = select(*columns_for(Club, ClubRow)).where(ClubRow.id == club_id)
    if (row := tx.execute(query.with_for_update(key_share=True) if lock else query).mappings().first()) is None:
        raise NoSuchClub
    return from_row(Club, row)


def club_of_member(tx: Transaction, club_id: str, player_id: str, *, lock: bool = False) -> Club:
    club = get_club(tx, club_id, lock=lock)
    if not is_member(tx, club_id, player_id):
        raise NoSuchClub
    return club


def club_of_organiser(tx: Transaction, club_id: str, player_id: str, *, lock: bool = False) -> Club:
    if (club := club_of_member(tx, club_id, player_id, lock=lock)).organiser_id != player_id:
        raise NotOrganiser
    return club


def is_member(tx: Transaction, club_id: str, player_id: str) -> bool:
    return tx.execute(select(ClubMemberRow.club_id).filter_by(club_id=club_id, player_id=player_id)).first() is not None


def members_of(tx: Transaction, club_id: str) -> list[Member]:
    """In the order in which they joined."""
    members = (
        select(*PLAYER_COLUMNS, ClubMemberRow.sits_out)
        .join_from(ClubMemberRow, PlayerRow)
        .where(ClubMemberRow.club_id == club_id, ~PlayerRow.left)
        .order_by(ClubMemberRow.joined_at, PlayerRow.id)
    )
    return [Member(from_row(Player, row), row["sits_out"]) for row in tx.execute(members).mappings()]
