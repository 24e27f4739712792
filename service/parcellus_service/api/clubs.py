"""Routes for clubs."""

from contextlib import nullcontext
from typing import Any

from ..clubs import invitations, membership, organising, views
from ..clubs.club import club_of_member, club_of_organiser
from ..schemas.clubs import ClubChanges, ClubInvitations, NewClub
from . import queries
from .outputs.clubs import Club, ClubPreview, ClubsPage
from .routing import IDEMPOTENCY_KEY, Call, Routes

routes = Routes("Clubs")
_ORGANISER_ONLY = ("not_organiser",)
# A list of no more than this does not queue.
_CLUBS_IN_A_PIECE = 3


@routes.add(
    "POST",
    "/v1/clubs",
    Club,
    status=201,
    body=NewClub(),
    headers={IDEMPOTENCY_KEY: "A repeat with my same key and name returns the same club; with another it is refused."},
    refusals=("too_many",),
)
def create_club(call: Call) -> Any:
    """Make a club

    I am its organiser and its first member. With no key, the same name again within ten seconds gives the same club.
    """
    key = call.idempotency_key()
    with call.store.write() as tx:
        club = organising.create_club(tx, call.player_id, call.body["name"], key)
        call.answer_headers["Location"] = f"{call.request.script_root}/v1/clubs/{club.id}"
        return views.club_view(tx, club, call.player_id)


@routes.add("GET", "/v1/clubs", ClubsPage, query=queries.ClubsQuery())
def list_clubs(call: Call) -> Any:
    """My clubs, oldest first"""
    with call.store.read() as tx:
        rest = [it for it in views.clubs_of(tx, call.player_id) if views.cursor_of(it) > call.query.get("cursor", "")]
    page, shown = rest[: call.query["limit"]], []
    for start in range(0, len(page), _CLUBS_IN_A_PIECE):
        turn = call.store.history_lane.turn(call.player_id) if len(page) > _CLUBS_IN_A_PIECE else nullcontext()
        with turn, call.store.read() as tx:
            shown += [views.club_view(tx, it, call.player_id) for it in page[start : start + _CLUBS_IN_A_PIECE]]
    return {"clubs": shown, "next": views.cursor_of(page[-1]) if len(rest) > len(page) else None}


@routes.add("GET", "/v1/clubs/<club_id>", Club)
def get_club(call: Call, club_id: str) -> Any:
    """A club that I am in"""
    with call.store.read() as tx:
        return views.club_view(tx, club_of_member(tx, club_id, call.player_id), call.player_id)


@routes.add("PATCH", "/v1/clubs/<club_id>", Club, body=ClubChanges(), refusals=_ORGANISER_ONLY)
def change_club(call: Call, club_id: str) -> Any:
    """Rename my club, or hand it on"""
    with call.store.write() as tx:
        club = club_of_organiser(tx, club_id, call.player_id, lock=True)
        if "name" in call.body:
            club = organising.rename_club(tx, club_id, call.player_id, call.body["name"])
        if "organiser" in call.body:
            club = organising.hand_on(tx, club_id, call.player_id, call.body["organiser"])
        return views.club_view(tx, club, call.player_id)


@routes.add("POST", "/v1/clubs/<club_id>/link", Club, refusals=_ORGANISER_ONLY)
def renew_club_link(call: Call, club_id: str) -> Any:
    """Give my club a new link

    The one before it ends. Invitations by address stay open.
    """
    with call.store.write() as tx:
        return views.club_view(tx, organising.renew_link(tx, club_id, call.player_id), call.player_id)


@routes.add("GET", "/v1/club-invites/<token>", ClubPreview, open=True)
def get_club_invite(call: Call, token: str) -> Any:
    """The club that a link invites to

    `token` is the end of its `invite_url`. Looking changes nothing.
    """
    with call.store.read() as tx:
        return views.preview_by_link(tx, token)


@routes.add("POST", "/v1/club-invites/<token>/join", Club, refusals=("removed", "too_many"))
def join_club(call: Call, token: str) -> Any:
    """Join a club by its link

    That is consent to be seated in its seasons, rated ones too. A repeat changes nothing.
    """
    with call.store.write() as tx:
        return views.club_view(tx, membership.join_by_link(tx, token, call.player_id), call.player_id)


@routes.add(
    "POST",
    "/v1/clubs/<club_id>/invitations",
    Club,
    body=ClubInvitations(),
    refusals=(*_ORGANISER_ONLY, "email_not_confirmed", "too_many"),
)
def invite_to_club(call: Call, club_id: str) -> Any:
    """Invite people to my club by e-mail

    An address whose invitation is open is mailed again only if that is a day old. My own address is skipped, and so is
    a member's who has lately joined by an invitation to it. A list with nothing else is refused.
    """
    with call.store.write() as tx:
        club = invitations.invite(tx, club_id, call.player_id, call.body["addresses"]).club
        return views.club_view(tx, club, call.player_id)


@routes.add("DELETE", "/v1/clubs/<club_id>/invitations/<invitation_id>", None, status=204, refusals=_ORGANISER_ONLY)
def withdraw_club_invitation(call: Call, club_id: str, invitation_id: str) -> None:
    """Withdraw an invitation to my club"""
    with call.store.write() as tx:
        invitations.withdraw(tx, club_id, call.player_id, invitation_id)


@routes.add(
    "DELETE", "/v1/clubs/<club_id>/members/<name>", None, status=204, refusals=("not_organiser", "is_organiser")
)
def remove_club_member(call: Call, club_id: str, name: str) -> None:
    """Remove a member from my club

    They are told, and the present link does not let them in again. With my own name, I leave.
    """
    with call.store.write() as tx:
        organising.remove_member(tx, club_id, call.player_id, name)


@routes.add("POST", "/v1/clubs/<club_id>/leave", None, status=204, refusals=("is_organiser",))
def leave_club(call: Call, club_id: str) -> None:
    """Leave a club

    The organiser can leave only as its last member, and the club is then deleted with its seasons.
    """
    with call.store.write() as tx:
        membership.leave_club(tx, club_id, call.player_id)


@routes.add("PUT", "/v1/clubs/<club_id>/sit-out", Club)
def sit_out(call: Call, club_id: str) -> Any:
    """Sit out the club's next season"""
    with call.store.write() as tx:
        return views.club_view(tx, membership.sit_out(tx, club_id, call.player_id), call.player_id)


@routes.add("DELETE", "/v1/clubs/<club_id>/sit-out", Club)
def stop_sitting_out(call: Call, club_id: str) -> Any:
    """Play in the club's next season after all"""
    with call.store.write() as tx:
        return views.club_view(tx, membership.sit_out(tx, club_id, call.player_id, out=False), call.player_id)
