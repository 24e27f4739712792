"""Inviting two friends by address. That needs a confirmed address, so the plan waits in a cookie until there is one."""

from dataclasses import asdict, dataclass, fields
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from parcellus_engine.rules.options import Rules

from ...games.account_changes import change_player, confirm_address
from ...games.setup.creation import Proposal
from ...players.accounts import request_login
from ...players.player import Player
from ...refusals.players import EmailTaken
from ...schemas.forms import TARGETS, FirstInvitation, Invitation, InvitationSoFar
from ...schemas.players import MailedCode
from .. import forms, session, signup
from . import proposals

_COOKIE = "parcellus_invite"
_KEPT_SECONDS = 7 * 24 * 3600

blueprint = Blueprint("inviting", __name__)


@dataclass(frozen=True, slots=True)
class HeldInvitation:
    friend1: str
    friend2: str
    length: str
    key: str


def held_invitation() -> HeldInvitation | None:
    held = dict(parse_qsl(request.cookies.get(_COOKIE, ""), keep_blank_values=True))
    whole = held.keys() == {field.name for field in fields(HeldInvitation)} and held["length"] in TARGETS
    return HeldInvitation(**held) if whole and "\0" not in "".join(held.values()) else None


def drop_invitation() -> None:
    session.keep(_COOKIE, None)


@blueprint.get("/invite")
def invite_page() -> str:
    return render_template("invite.html", player=session.visitor(), plan=held_invitation())


@blueprint.post("/invite")
@forms.refused_on(invite_page)
def invite() -> Response:
    player, asked = session.visitor(), request.form.get("do")
    if asked == "drop":
        drop_invitation()
        return forms.go_to(url_for("web.front.front_page"))
    if asked == "log_in":
        _hold(_plan_in(forms.read(InvitationSoFar())))
        return forms.go_to(url_for("web.login.login_page"))
    if player and player.email_confirmed:
        return _send(player, _plan_in(forms.read(Invitation())))
    form = forms.read(FirstInvitation(exclude=["name"] if player else []))
    if player:
        change_player(session.store(), player.id, {"email": form["email"]})
    else:
        with session.store().write() as tx:
            token = signup.sign_up(tx, form["name"], form["email"])[1]
        session.remember(token)
    _hold(_plan_in(form))
    return forms.go_to(url_for("web.inviting.code_page"))


@blueprint.get("/invite/code")
def code_page() -> str | Response:
    player = session.require_player()
    if held_invitation() and player.email and not player.email_confirmed:
        return _code_form()
    return forms.go_to(url_for("web.inviting.invite_page"))


def _code_form() -> str:
    return render_template("invite_code.html", player=session.require_player(), plan=held_invitation())


@blueprint.post("/invite/code")
@forms.refused_on(_code_form)
def confirm_and_send() -> Response:
    player, plan = session.require_player(), held_invitation()
    if plan is None or player.email is None:
        return forms.go_to(url_for("web.front.front_page"))
    if request.form.get("do") == "again":
        change_player(session.store(), player.id, {"email": player.email})
        return forms.go_to(url_for("web.inviting.code_page", done="again"))
    try:
        if not player.email_confirmed:
            confirm_address(session.store(), player.id, forms.read(MailedCode())["code"])
    except EmailTaken:
        # The code has shown that this is the address's owner, so they may know.
        with session.store().write() as tx:
            request_login(tx, player.email)
        return forms.go_to(url_for("web.login.code_page", done="known"))
    return _send(player, plan)


def _send(player: Player, plan: HeldInvitation) -> Response:
    friends = {"friend1": plan.friend1, "friend2": plan.friend2}
    proposal = Proposal(tuple(friends.values()), Rules(target=TARGETS[plan.length]))
    with proposals.reasons_beside(friends), session.store().write() as tx:
        table = proposals.start(tx, player.id, proposal, plan.key)
    drop_invitation()
    return forms.go_to(table)


def _plan_in(form: dict[str, str]) -> HeldInvitation:
    return HeldInvitation(form["friend1"] or "", form["friend2"] or "", form["length"], proposals.form_key()[:32])


def _hold(plan: HeldInvitation) -> None:
    session.keep(_COOKIE, urlencode(asdict(plan)), _KEPT_SECONDS)
