"""What is seldom done to a club. Whatever cannot be undone has a page that asks first."""

from contextlib import suppress

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...clubs import organising
from ...clubs.club import club_of_member, club_of_organiser
from ...clubs.membership import leave_club
from ...clubs.views import club_view
from ...players.names import name_key
from ...players.player import get_player
from ...refusals.clubs import NoSuchClub, NoSuchMember
from ...schemas.club_forms import FirstClub
from .. import forms, session
from .members_only import after_login, club_page_url

_STEP_RULE = '/clubs/<club_id>/<any(renew, remove, "hand-on", leave):step>'
_ABOUT_A_MEMBER = ("remove", "hand-on")

blueprint = Blueprint("managing", __name__)


@blueprint.get("/clubs/<club_id>/manage")
@after_login
def manage_page(club_id: str) -> str:
    return _manage_page(club_id)


def _manage_page(club_id: str) -> str:
    player = session.require_player()
    with session.store().read() as tx:
        club = club_view(tx, club_of_organiser(tx, club_id, player.id), player.id)
    return render_template("clubs/manage.html", club=club)


@blueprint.post("/clubs/<club_id>/manage")
@after_login
@forms.refused_on(_manage_page)
def rename(club_id: str) -> Response:
    player, name = session.require_player(), forms.read(FirstClub(only=["club"]))["club"]
    with session.store().write() as tx:
        organising.rename_club(tx, club_id, player.id, name)
    return forms.go_to(club_page_url(club_id, "renamed"))


@blueprint.get(_STEP_RULE)
@after_login
def confirm_page(club_id: str, step: str) -> str | Response:
    if step in _ABOUT_A_MEMBER and not request.args.get("name"):
        return forms.go_to(url_for("web.managing.manage_page", club_id=club_id, _anchor=step))
    return _confirm_page(club_id, step)


def _confirm_page(club_id: str, step: str) -> str:
    player, name = session.require_player(), request.args.get("name", "")
    with session.store().read() as tx:
        found = (club_of_member if step == "leave" else club_of_organiser)(tx, club_id, player.id)
        club = club_view(tx, found, player.id)
    if step in _ABOUT_A_MEMBER and (name not in club.members or name == player.name):
        raise NoSuchMember(name)
    return render_template("clubs/confirm.html", club=club, step=step, name=name)


@blueprint.post(_STEP_RULE)
@after_login
@forms.refused_on(_confirm_page)
def take_step(club_id: str, step: str) -> Response:
    """A second tap finds the step taken, and leads where the first did."""
    player, name = session.require_player(), request.args.get("name", "")
    if step == "leave":
        with suppress(NoSuchClub), session.store().write() as tx:
            leave_club(tx, club_id, player.id)
        return forms.go_to(url_for("web.clubs.clubs_page", done="left"))
    if step in _ABOUT_A_MEMBER and name_key(name) == name_key(player.name):
        raise NoSuchMember(name)
    with suppress(NoSuchMember), session.store().write() as tx:
        if step == "renew":
            organising.renew_link(tx, club_id, player.id)
        elif step == "remove":
            organising.remove_member(tx, club_id, player.id, name)
        elif get_player(tx, club_of_member(tx, club_id, player.id).organiser_id).name != name:
            organising.hand_on(tx, club_id, player.id, name)
    return forms.go_to(club_page_url(club_id, step))
