"""What an organiser does: making a club, naming it, renewing its link, removing members and handing it on."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import insert, select, update

from ..players.names import name_key
from ..players.player import Player, lock_present_player, player_named
from ..players.tokens import digest
from ..refusals.clubs import KeyUsedForClub, NoSuchMember, NotAMember, NotOrganiser
from ..refusals.values import Invalid
from ..storage.ids import new_id
from ..storage.models import ClubMemberRow, ClubRemovalRow, ClubRow
from ..storage.quotas import require_quota
from ..storage.store import Transaction
from .club import ID_LENGTH, Club, club_of_member, club_of_organiser, get_club, is_member
from .membership import add_member, drop_member, leave_club
from .notify import NowOrganiser, Removed, tell_member

CLUBS_A_DAY = 10
_DOUBLE_TAP = timedelta(seconds=10)


def create_club(tx: Transaction, player_id: str, name: str, key: str | None = None) -> Club:
    """With a `key` that was used before, or with none and the name of a moment ago, the answer is that club."""
    lock_present_player(tx, player_id)
    made_with = f"{digest(f'{player_id}:{key}')}:{digest(name)}" if key else None
    if earlier := _made_before(tx, player_id, name, made_with):
        return get_club(tx, earlier)
    require_quota(tx, "clubs", f"clubs:{player_id}", CLUBS_A_DAY)
    club = Club(new_id(ID_LENGTH), name, player_id, 1, tx.now)
    row = {"id": club.id, "name": name, "organiser_id": player_id, "link_number": 1, "created_at": tx.now}
    tx.execute(insert(ClubRow), {**row, "made_with": made_with})
    add_member(tx, club.id, player_id)
    return club


def club_organised_as(tx: Transaction, player_id: str, name: str) -> str | None:
    """The id of the player's club of that name. It locks them, so that a second request waits for the first one's."""
    lock_present_player(tx, player_id)
    mine = tx.execute(select(ClubRow.id, ClubRow.name).filter_by(organiser_id=player_id).order_by(ClubRow.created_at))
    return next((it.id for it in mine.all() if name_key(it.name) == name_key(name)), None)


def rename_club(tx: Transaction, club_id: str, by_id: str, name: str) -> Club:
    return _save(tx, replace(club_of_organiser(tx, club_id, by_id, lock=True), name=name))


def renew_link(tx: Transaction, club_id: str, by_id: str) -> Club:
    club = club_of_organiser(tx, club_id, by_id, lock=True)
    return _save(tx, replace(club, link_number=club.link_number + 1))


def hand_on(tx: Transaction, club_id: str, by_id: str, name: str) -> Club:
    club = club_of_organiser(tx, club_id, by_id, lock=True)
    if (heir := _member_named(tx, club, name)) is None:
        raise Invalid.at("organiser", NotAMember(name))
    if heir.id == by_id:
        return club
    tell_member(tx, by_id, heir, NowOrganiser(club.id))
    return give_to(tx, club, heir.id)


def give_to(tx: Transaction, club: Club, heir_id: str) -> Club:
    """The link that the former organiser knows ends. `club` is locked."""
    return _save(tx, replace(club, organiser_id=heir_id, link_number=club.link_number + 1))


def remove_member(tx: Transaction, club_id: str, by_id: str, name: str) -> None:
    """Whoever names themselves leaves."""
    club = club_of_member(tx, club_id, by_id, lock=True)
    member = _member_named(tx, club, name)
    if member and member.id == by_id:
        return leave_club(tx, club_id, by_id)
    if club.organiser_id != by_id:
        raise NotOrganiser
    if member is None:
        raise NoSuchMember(name)
    drop_member(tx, club_id, member.id)
    removal = {"club_id": club_id, "player_id": member.id, "link_number": club.link_number, "removed_at": tx.now}
    tx.execute(insert(ClubRemovalRow), removal)
    return tell_member(tx, by_id, member, Removed(club_id))


def _made_before(tx: Transaction, player_id: str, name: str, made_with: str | None) -> str | None:
    mine = select(ClubRow.id, ClubRow.made_with).join(ClubMemberRow).where(ClubMemberRow.player_id == player_id)
    if made_with is None:
        just_now = ClubRow.created_at.between(tx.now - _DOUBLE_TAP, tx.now + _DOUBLE_TAP)
        return tx.execute(mine.where(ClubRow.organiser_id == player_id, ClubRow.name == name, just_now)).scalar()
    earlier = tx.execute(mine.where(ClubRow.made_with.startswith(made_with.partition(":")[0]))).first()
    if earlier and earlier.made_with != made_with:
        raise Invalid.at("Idempotency-Key", KeyUsedForClub())
    return earlier.id if earlier else None


def _member_named(tx: Transaction, club: Club, name: str) -> Player | None:
    player = player_named(tx, name)
    return player if player and is_member(tx, club.id, player.id) else None


def _save(tx: Transaction, club: Club) -> Club:
    changes = {"name": club.name, "organiser_id": club.organiser_id, "link_number": club.link_number}
    tx.execute(update(ClubRow).where(ClubRow.id == club.id).values(changes))
    return club
