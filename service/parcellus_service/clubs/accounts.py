"""What becomes of a player's clubs when they leave, or join another. Each runs within that change's transaction.

The player is locked, and then their clubs in order of id. Nothing here waits for another player, who may be leaving
too and waiting for one of those clubs: the organiser's id has no foreign key, and `notify_member` does not wait.
"""

from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import delete, select, update

from ..players.player import Player
from ..refusals.clubs import NoSuchClub
from ..storage.models import ClubMemberRow, ClubRemovalRow, ClubRow
from ..storage.store import Transaction
from .club import Club, get_club, is_member, members_of
from .membership import delete_club, drop_member
from .notify import NowOrganiser, notify_member
from .organising import give_to


def leave_every_club(tx: Transaction, player: Player) -> None:
    """A club of theirs passes to whoever has been in it longest. Chores erase the invitations and tokens."""
    for club in _locked_clubs(tx, player.id):
        drop_member(tx, club.id, player.id)
        if club.organiser_id != player.id:
            continue
        if others := [member.player for member in members_of(tx, club.id)]:
            heir = min(others, key=lambda it: it.blocked)
            give_to(tx, club, heir.id)
            notify_member(tx, heir, NowOrganiser(club.id))
        else:
            delete_club(tx, club.id)
    tx.execute(delete(ClubRemovalRow).where(ClubRemovalRow.player_id == player.id))


def hand_over_clubs(tx: Transaction, guest_id: str, player_id: str) -> None:
    """Removals come along too, so that a second account is no way back in."""
    for club in _locked_clubs(tx, guest_id, player_id):
        if club.organiser_id == guest_id:
            tx.execute(update(ClubRow).where(ClubRow.id == club.id).values(organiser_id=player_id))
        if is_member(tx, club.id, player_id) or _slipped_back(tx, club, guest_id, player_id):
            drop_member(tx, club.id, guest_id)
        else:
            tx.execute(update(ClubMemberRow).filter_by(club_id=club.id, player_id=guest_id).values(player_id=player_id))
    guests, players = (ClubRemovalRow.player_id == it for it in (guest_id, player_id))
    already = select(ClubRemovalRow.club_id).where(players).correlate(None)
    tx.execute(delete(ClubRemovalRow).where(guests, ClubRemovalRow.club_id.in_(already)))
    tx.execute(update(ClubRemovalRow).where(guests).values(player_id=player_id))
    still_in = select(ClubMemberRow.club_id).where(ClubMemberRow.player_id == player_id)
    tx.execute(delete(ClubRemovalRow).where(players, ClubRemovalRow.club_id.in_(still_in)))


def _slipped_back(tx: Transaction, club: Club, guest_id: str, player_id: str) -> bool:
    """Whether the guest came in, after the player's removal, by the link that the player may not use."""
    joined_at = select(ClubMemberRow.joined_at).filter_by(club_id=club.id, player_id=guest_id).scalar_subquery()
    removal = select(ClubRemovalRow.club_id).filter_by(
        club_id=club.id, player_id=player_id, link_number=club.link_number
    )
    return tx.execute(removal.where(ClubRemovalRow.removed_at < joined_at)).first() is not None


def _locked_clubs(tx: Transaction, *player_ids: str) -> Iterator[Club]:
    """Each is read once it is locked, since it may have changed hands or gone while we waited."""
    theirs = select(ClubMemberRow.club_id).where(ClubMemberRow.player_id.in_(player_ids))
    for club_id in tx.execute(theirs.distinct().order_by(ClubMemberRow.club_id)).scalars().all():
        with suppress(NoSuchClub):
            yield get_club(tx, club_id, lock=True)
