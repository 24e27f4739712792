"""Inviting addresses to a club. The organiser never learns whose an address is, or of a mute."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from ..addresses import address_key, read_address
from ..notices import outbox
from ..notices.kinds import NoticeKind
from ..players.player import Player, lock_present_player
from ..players.unconfirmed_mail import spend_invitations
from ..refusals.clubs import (
    InvitedTooOften,
    JoinedAlready,
    NoSuchInvitation,
    NotAnAddress,
    OwnAddress,
    TooManyInvitations,
)
from ..refusals.games import InviterNotConfirmed
from ..refusals.values import BadValue, Invalid, OpponentAddress
from ..storage.ids import new_id
from ..storage.models import ClubInvitationRow, ClubMemberRow, ClubTokenRow, PlayerRow, TallyRow
from ..storage.quotas import DAY, inbox_key, tallies
from ..storage.rows import from_row
from ..storage.store import Transaction
from .club import Club, club_of_organiser

LIFETIME = timedelta(days=30)
MOST_OPEN = 100
# To one inbox: from one player, whichever their clubs, and from everyone together.
FROM_ONE_A_WEEK = 3
FROM_ALL_A_DAY = 60


@dataclass(frozen=True, slots=True)
class Invitation:
    id: str
    club_id: str
    address: str
    typed: str
    # One that is declined can still be accepted, for people change their minds.
    state: Literal["open", "declined", "withdrawn"]
    invited_by: str
    invited_at: datetime

    @property
    def expires_at(self) -> datetime:
        return self.invited_at + LIFETIME

    def is_open(self, now: datetime) -> bool:
        return self.state == "open" and now < self.expires_at


@dataclass(frozen=True)
class ClubInvitation(NoticeKind):
    name = "club_invitation"
    club_id: str
    invitation_id: str
    by: str

    @property
    def charged_to(self) -> str | None:
        return self.by


class Invited(NamedTuple):
    club: Club
    # Some of the addresses are known to be in the club.
    skipped: bool


def invite(tx: Transaction, club_id: str, by_id: str, addresses: Sequence[str]) -> Invited:
    """All or none, but for those known to be in the club. An open invitation is mailed again only after a day."""
    organiser = lock_present_player(tx, by_id)
    club = club_of_organiser(tx, club_id, by_id, lock=True)
    given = _read_all(addresses)
    inside = _known_members(tx, club, organiser, given)
    if not (typed_as := {address: typed for address, typed in given.items() if address not in inside}):
        raise Invalid({"addresses": list(inside.values())})
    if not organiser.email_confirmed:
        raise InviterNotConfirmed(addresses[0])
    lately = select(ClubInvitationRow.address).filter_by(club_id=club_id, state="open")
    just_mailed = set(tx.execute(lately.where(ClubInvitationRow.invited_at > tx.now - DAY)).scalars())
    if to_mail := {address: typed for address, typed in typed_as.items() if address not in just_mailed}:
        spend_invitations(tx, by_id, len(to_mail))
        _charge_inboxes(tx, organiser, to_mail)
        _offer(tx, club, to_mail)
    still_open = select(func.count()).where(*standing(tx, club_id), ClubInvitationRow.state == "open")
    if tx.execute(still_open).scalar_one() > MOST_OPEN:
        raise TooManyInvitations(MOST_OPEN)
    return Invited(club, skipped=bool(inside))


def withdraw(tx: Transaction, club_id: str, by_id: str, invitation_id: str) -> None:
    """It brings no mail. Whoever answers the invitation is told."""
    club_of_organiser(tx, club_id, by_id, lock=True)
    meant = update(ClubInvitationRow).filter_by(club_id=club_id, id=invitation_id)
    if not tx.execute(meant.values(state="withdrawn")).rowcount:
        raise NoSuchInvitation


def invitation_to(tx: Transaction, club_id: str, address: str) -> Invitation | None:
    row = tx.execute(select(ClubInvitationRow).filter_by(club_id=club_id, address=address_key(address)))
    return from_row(Invitation, found) if (found := row.mappings().first()) else None


def standing(tx: Transaction, club_id: str) -> tuple[ColumnElement[bool], ...]:
    """Those that can be accepted."""
    fresh = ClubInvitationRow.invited_at > tx.now - LIFETIME
    return ClubInvitationRow.club_id == club_id, ClubInvitationRow.state != "withdrawn", fresh


def _read_all(addresses: Sequence[str]) -> dict[str, str]:
    """Each address once, with how it was typed."""
    typed_as: dict[str, str] = {}
    faults: list[BadValue] = []
    for typed in map(str.strip, addresses):
        try:
            address = address_key(read_address(typed))
        except BadValue as fault:
            faults.append(OpponentAddress(typed, fault) if "@" in typed else NotAnAddress(typed))
            continue
        typed_as.setdefault(address, typed)
    if faults:
        raise Invalid({"addresses": faults})
    return typed_as


def _known_members(tx: Transaction, club: Club, organiser: Player, typed_as: Mapping[str, str]) -> dict[str, BadValue]:
    """The organiser's own address, and those whose invitation the organiser could see being accepted.

    Such an invitation's row is gone, while its mail's token stays. Any other row outlasts `LIFETIME` by far.
    """
    mailed = select(ClubTokenRow.address).filter_by(club_id=club.id, purpose="link")
    lately = mailed.where(ClubTokenRow.address.in_(typed_as), ClubTokenRow.created_at > tx.now - LIFETIME)
    unused = select(ClubInvitationRow.address).filter_by(club_id=club.id)
    members = (
        select(PlayerRow.confirmed_key).join_from(ClubMemberRow, PlayerRow).where(ClubMemberRow.club_id == club.id)
    )
    accepted = members.where(PlayerRow.confirmed_key.in_(lately), PlayerRow.confirmed_key.not_in(unused))
    joined = set(tx.execute(accepted).scalars())
    return {
        address: OwnAddress(typed) if address == organiser.confirmed_key else JoinedAlready(typed)
        for address, typed in typed_as.items()
        if address == organiser.confirmed_key or address in joined
    }


def _charge_inboxes(tx: Transaction, organiser: Player, typed_as: Mapping[str, str]) -> None:
    """Accounts whose addresses lead to one inbox count as one, and a new address is no fresh start."""
    if not tx.settings.rate_limits:
        return
    senders = (organiser.id, inbox_key(organiser.confirmed_key or ""))
    limits = {"all": (FROM_ALL_A_DAY, DAY), **dict.fromkeys(senders, (FROM_ONE_A_WEEK, 7 * DAY))}
    charges = [
        (typed, f"club-invited:{inbox_key(address)}:{sender}", most, span)
        for address, typed in typed_as.items()
        for sender, (most, span) in limits.items()
    ]
    used = tallies(tx, {what for _, what, _, _ in charges})
    for typed, what, most, _ in charges:
        used[what] += 1
        if used[what] > most:
            raise InvitedTooOften(typed)
    rows = [{"what": what, "item": new_id(), "until": tx.now + span} for _, what, _, span in charges]
    tx.execute(insert(TallyRow), rows)


def _offer(tx: Transaction, club: Club, typed_as: Mapping[str, str]) -> None:
    """Each gets a new id, so that the mail of one that it replaces is not sent too."""
    tx.execute(delete(ClubInvitationRow).filter_by(club_id=club.id).where(ClubInvitationRow.address.in_(typed_as)))
    by_id = club.organiser_id
    made = [Invitation(new_id(10), club.id, to, typed, "open", by_id, tx.now) for to, typed in typed_as.items()]
    tx.execute(insert(ClubInvitationRow), [asdict(it) for it in made])
    for invitation in made:
        outbox.queue(tx, ClubInvitation(club.id, invitation.id, by_id), invitation.address, None)
