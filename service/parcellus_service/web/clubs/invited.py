"""The page behind an invitation's personal link.

Like a table's link it logs nobody in, since mail is forwarded: it answers this one invitation, and can have a code
for logging in sent to the address that it went to.
"""

from contextlib import suppress

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from ...addresses import hinted
from ...clubs.answering import accept, accept_as, decline, personal_link, standing_of
from ...clubs.club import is_member
from ...clubs.views import preview
from ...games.account_changes import change_player
from ...games.chores.running import changing
from ...players.accounts import request_login
from ...players.player import player_named
from ...refusals.channels import NoCodeSent
from ...refusals.clubs import InvitationClosed, NoSuchInvitation
from ...refusals.players import NameTaken
from ...schemas.forms import Newcomer
from ...wording import _
from ...wording.refusals import explain, login_code_asked
from .. import forms, session
from ..languages import page_language
from .members_only import club_page_url, pressed

_RULE = "/clubs/invited/<token>"

blueprint = Blueprint("club_invitation", __name__)


@blueprint.get(_RULE)
def invited_page(token: str) -> Response | tuple[str, int]:
    visitor = session.visitor()
    with suppress(NoSuchInvitation), session.store().read() as tx:
        link = personal_link(tx, token)
        to_answer = standing_of(tx, link.club_id, link.address).state in ("open", "declined")
        if visitor and not to_answer and is_member(tx, link.club_id, visitor.id):
            return forms.go_to(club_page_url(link.club_id))
    return _drawn(token)


def _drawn(token: str) -> tuple[str, int]:
    visitor = session.visitor()
    with session.store().read() as tx:
        try:
            link = personal_link(tx, token)
        except NoSuchInvitation as refusal:
            return render_template("clubs/closed.html", detail=explain(refusal)), refusal.status
        standing = standing_of(tx, link.club_id, link.address)
        if standing.club is None or standing.refusal:
            why = standing.refusal or InvitationClosed("gone")
            used = _("This invitation is no longer open. It has been used, it is too old, or its club has ended.")
            detail = used if standing.state == "gone" else explain(why)
            return render_template("clubs/closed.html", detail=detail), why.status
        club = preview(tx, standing.club)
        is_other = visitor and visitor != standing.player and not is_member(tx, link.club_id, visitor.id)
    facts = {"state": standing.state, "holder": standing.player, "other": visitor if is_other else None}
    return render_template("clubs/invited.html", club=club, address=hinted(link.address), **facts), 200


@blueprint.post(_RULE)
@forms.refused_on(lambda token: _drawn(token)[0])
def answer(token: str) -> Response:
    if pressed() == "log_in":
        return _mail_a_code(token)
    if pressed() == "decline":
        with session.store().write() as tx:
            decline(tx, personal_link(tx, token))
    elif pressed() == "join_as_visitor":
        visitor = session.require_player()
        with session.store().write() as tx:
            club = accept_as(tx, personal_link(tx, token), visitor.id)
        return forms.go_to(club_page_url(club.id, "joined"))
    elif pressed() == "join":
        _join(token)
    return forms.go_to(url_for("web.club_invitation.invited_page", token=token))


def _join(token: str) -> None:
    """As the address's player, who is made if there is none."""
    with changing(session.store()) as tx:
        link = personal_link(tx, token)
        standing = standing_of(tx, link.club_id, link.address, lock=True)
        name = None if standing.player or standing.refusal else forms.read(Newcomer(only=["name"]))["name"]
        if name and player_named(tx, name):
            raise NameTaken(name)
        joined = accept(tx, link, None)
    if name:
        change_player(session.store(), joined.player.id, {"language": page_language()})
        # Not under the club's lock. Whoever loses a race for the name keeps the one that we made up.
        with suppress(NameTaken):
            change_player(session.store(), joined.player.id, {"name": name})


def _mail_a_code(token: str) -> Response:
    with session.store().write() as tx:
        link = personal_link(tx, token)
        wait = request_login(tx, link.address)
    if wait:
        raise NoCodeSent(login_code_asked(wait))
    return forms.go_to(url_for("web.login.code_page", done="asked", next=club_page_url(link.club_id)))
