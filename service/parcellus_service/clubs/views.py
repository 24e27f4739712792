"""A club as a member may see it, and as someone who has its link may."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import select

from ..players.player import get_player
from ..refusals.clubs import ClubLinkEnded
from ..storage.models import ClubInvitationRow, ClubMemberRow, ClubRow, MailboxRow, PlayerRow
from ..storage.moments import microseconds
from ..storage.rows import columns_for, from_row
from ..storage.store import Transaction
from .club import Club
from .invitations import LIFETIME, standing
from .links import club_url, open_club_link
from .membership import member_count

CURSOR = r"[0-9]{20}[0-9a-z]+"
InvitationState = Literal["open", "declined", "undelivered"]


@dataclass(frozen=True, slots=True)
class InvitationView:
    id: str
    to: str
    state: InvitationState
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class ClubView:
    id: str
    name: str
    created_at: datetime
    organiser: str
    members: list[str]
    sitting_out: list[str]
    # These two are only for the organiser.
    invite_url: str | None
    invitations: list[InvitationView] | None


@dataclass(frozen=True, slots=True)
class ClubPreview:
    name: str
    organiser: str
    member_count: int


def club_view(tx: Transaction, club: Club, member_id: str) -> ClubView:
    members = tx.execute(
        select(PlayerRow.name, ClubMemberRow.sits_out)
        .join_from(ClubMemberRow, PlayerRow)
        .where(ClubMemberRow.club_id == club.id)
        .order_by(ClubMemberRow.joined_at, PlayerRow.id)
    ).all()
    organises = club.organiser_id == member_id
    return ClubView(
        id=club.id,
        name=club.name,
        created_at=club.created_at,
        organiser=get_player(tx, club.organiser_id).name,
        members=[name for name, _ in members],
        sitting_out=[name for name, sits_out in members if sits_out],
        invite_url=club_url(tx.settings, club) if organises else None,
        invitations=_invitations(tx, club.id) if organises else None,
    )


def preview(tx: Transaction, club: Club) -> ClubPreview:
    return ClubPreview(club.name, get_player(tx, club.organiser_id).name, member_count(tx, club.id))


def preview_by_link(tx: Transaction, token: str) -> ClubPreview:
    club, live = open_club_link(tx, token)
    if not live:
        raise ClubLinkEnded
    return preview(tx, club)


def clubs_of(tx: Transaction, player_id: str) -> list[Club]:
    """Oldest first."""
    mine = select(*columns_for(Club, ClubRow)).join(ClubMemberRow).where(ClubMemberRow.player_id == player_id)
    return sorted((from_row(Club, row) for row in tx.execute(mine).mappings()), key=cursor_of)


def cursor_of(club: Club) -> str:
    return f"{microseconds(club.created_at):020}{club.id}"


def _invitations(tx: Transaction, club_id: str) -> list[InvitationView]:
    """The organiser is told the same of a bounce and of a stop."""
    rows = tx.execute(
        select(ClubInvitationRow, (MailboxRow.stopped | MailboxRow.bounced).label("blocked"))
        .outerjoin(MailboxRow, MailboxRow.address == ClubInvitationRow.address)
        .where(*standing(tx, club_id))
        .order_by(ClubInvitationRow.invited_at, ClubInvitationRow.address)
    )
    return [
        InvitationView(
            it.id, it.typed, "undelivered" if it.blocked and it.state == "open" else it.state, it.invited_at + LIFETIME
        )
        for it in rows
    ]
