"""Answering an invitation, by reply or by its personal link."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import delete, select, update

from ..players.chores import Chore, add_chore
from ..players.newcomers import admit
from ..players.player import Player, get_player, lock_present_player, owner_of
from ..refusals import Refusal
from ..refusals.clubs import InvitationClosed, NoSuchClub, NoSuchInvitation, RemovedFromClub
from ..storage.models import ClubInvitationRow, ClubRemovalRow
from ..storage.store import Transaction
from .club import Club, get_club, is_member
from .invitations import Invitation, invitation_to
from .membership import add_member
from .tokens import ClubToken, find_club_token

State = Literal["member", "open", "declined", "expired", "withdrawn", "removed", "gone"]


@dataclass(frozen=True, slots=True)
class Standing:
    """How an address stands with a club. `club` is None once that has ended, and `player` for a newcomer."""

    state: State
    club: Club | None
    player: Player | None
    invitation: Invitation | None

    @property
    def refusal(self) -> Refusal | None:
        """Why they cannot join, unless they can or have."""
        match self.state:
            case "expired" | "withdrawn" | "gone" as why:
                return InvitationClosed(why)
            case "removed":
                return RemovedFromClub()
        return None


class Joined(NamedTuple):
    club: Club
    player: Player
    newcomer: bool


def personal_link(tx: Transaction, token: str) -> ClubToken:
    """From the end of `/clubs/invited/TOKEN`."""
    found = find_club_token(tx, token, "link")
    if found is None or ((owner := owner_of(tx, found.address)) and owner.blocked):
        raise NoSuchInvitation
    return found


def standing_of(tx: Transaction, club_id: str, address: str, *, lock: bool = False) -> Standing:
    player, club = owner_of(tx, address), None
    if lock and player:
        player = lock_present_player(tx, player.id)
    with suppress(NoSuchClub):
        club = get_club(tx, club_id, lock=lock)
    if lock and player is None:
        # A second tap has waited for the first, which made the player.
        player = owner_of(tx, address)
    invitation = invitation_to(tx, club_id, address)
    return Standing(_state(tx, club_id, player, invitation), club, player, invitation)


def accept(tx: Transaction, token: ClubToken, display_name: str | None) -> Joined:
    """Within `changing`. A newcomer becomes a player, named after `display_name`. A repeat changes nothing."""
    club, standing = _answerable(tx, token)
    if (player := standing.player) is None:
        player = admit(tx, token.address, display_name, language_of_inviter(tx, standing.invitation))
        add_chore(tx, Chore(player.id, "take_invitations", token.address))
    if standing.state != "member":
        add_member(tx, club.id, player.id)
        tx.execute(delete(ClubInvitationRow).filter_by(club_id=club.id, address=token.address))
    return Joined(club, player, newcomer=standing.player is None)


def language_of_inviter(tx: Transaction, invitation: Invitation | None) -> str:
    return get_player(tx, invitation.invited_by).language if invitation else "en"


def accept_as(tx: Transaction, token: ClubToken, player_id: str) -> Club:
    """For a player whose address it did not go to. It uses the invitation up, and confirms no address."""
    player = lock_present_player(tx, player_id)
    club = get_club(tx, token.club_id, lock=True)
    invitation = invitation_to(tx, club.id, token.address)
    standing = Standing(_state(tx, club.id, player, invitation), club, player, invitation)
    if standing.state == "member":
        return club
    # Nor does an invitation let anyone in once its own player has come in another way, or been removed.
    invited = standing_of(tx, club.id, token.address)
    if standing.refusal or invited.state not in ("open", "declined"):
        raise standing.refusal or InvitationClosed("gone")
    add_member(tx, club.id, player_id)
    tx.execute(delete(ClubInvitationRow).filter_by(club_id=club.id, address=token.address))
    return club


def decline(tx: Transaction, token: ClubToken) -> None:
    """A member stays one."""
    club, standing = _answerable(tx, token)
    if standing.state == "open":
        tx.execute(update(ClubInvitationRow).filter_by(club_id=club.id, address=token.address).values(state="declined"))


def _answerable(tx: Transaction, token: ClubToken) -> tuple[Club, Standing]:
    standing = standing_of(tx, token.club_id, token.address, lock=True)
    if standing.club is None or standing.refusal:
        raise standing.refusal or InvitationClosed("gone")
    return standing.club, standing


def _state(tx: Transaction, club_id: str, player: Player | None, invitation: Invitation | None) -> State:
    if player:
        if is_member(tx, club_id, player.id):
            return "member"
        removal = select(ClubRemovalRow.removed_at).filter_by(club_id=club_id, player_id=player.id)
        if (removed_at := tx.execute(removal).scalar()) and not (invitation and invitation.invited_at > removed_at):
            return "removed"
    if invitation is None:
        return "gone"
    return "expired" if invitation.state != "withdrawn" and tx.now >= invitation.expires_at else invitation.state
