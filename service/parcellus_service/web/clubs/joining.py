"""The page behind a club's link. Opening it changes nothing, because chat apps open every link for its preview."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from ...clubs.club import is_member
from ...clubs.links import open_club_link
from ...clubs.membership import check_may_join, join_by_link
from ...clubs.views import preview_by_link
from ...refusals import Refusal
from ...refusals.clubs import ClubLinkEnded, NoSuchClubLink, RemovedFromClub
from ...schemas.forms import Newcomer
from ...wording.refusals import explain
from .. import forms, session, signup
from .members_only import club_page_url

_CLOSED = (NoSuchClubLink, ClubLinkEnded, RemovedFromClub)

blueprint = Blueprint("club_link", __name__)


@blueprint.get("/clubs/join/<token>")
def join_page(token: str) -> Response | str | tuple[str, int]:
    player = session.visitor()
    try:
        with session.store().read() as tx:
            link = open_club_link(tx, token)
            if player and is_member(tx, link.club.id, player.id):
                return forms.go_to(club_page_url(link.club.id, "member"))
            check_may_join(tx, link, player.id if player else None)
    except _CLOSED as refusal:
        return _closed(refusal), refusal.status
    return _page(token)


def _page(token: str) -> str:
    player = session.visitor()
    try:
        with session.store().read() as tx:
            club = preview_by_link(tx, token)
    except _CLOSED as refusal:
        return _closed(refusal)
    return render_template("clubs/join.html", player=player, club=club)


def _closed(refusal: Refusal) -> str:
    return render_template("clubs/closed.html", detail=explain(refusal))


@blueprint.post("/clubs/join/<token>")
@forms.refused_on(_page)
def join(token: str) -> Response:
    player, login = session.visitor(), None
    # One transaction, so that whoever finds the club full is not left with a player and no club.
    with session.store().write() as tx:
        if player is None:
            player, login = signup.sign_up(tx, **forms.read(Newcomer()), signup_code=token)
        club = club_page_url(join_by_link(tx, token, player.id).id, "joined")
    if login:
        session.remember(login)
    return forms.go_to(url_for("web.address.address_page", next=club) if login and player.email else club)
