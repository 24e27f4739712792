"""Logging in by mailed code, logging out, and leaving for good."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from ...games.account_changes import leave
from ...players import accounts
from ...players.names import name_key
from ...refusals.values import Invalid
from ...schemas.forms import OwnName
from ...schemas.players import Login, MailedCode
from ...wording import _
from .. import forms, session, signup
from .inviting import drop_invitation, held_invitation

blueprint = Blueprint("login", __name__)


@blueprint.get("/login")
def login_page() -> str:
    return render_template("login.html", plan=held_invitation())


@blueprint.post("/login")
@forms.refused_on(login_page)
def ask_for_code() -> Response:
    address = forms.read(Login())["email"]
    with session.store().write() as tx:
        accounts.request_login(tx, address)
    return forms.go_to(url_for("web.login.code_page"))


@blueprint.get("/login/code")
def code_page() -> str:
    player = session.visitor()
    with session.store().read() as tx:
        return render_template("login_code.html", at_stake=player and signup.games_at_stake(tx, player))


@blueprint.post("/login/code")
@forms.refused_on(code_page)
def log_in() -> Response:
    former = session.visitor()
    with session.store().write() as tx:
        token = signup.browser_token(tx, accounts.log_in(tx, forms.read(MailedCode())["code"]))
    if former:
        signup.log_out(former)
    session.remember(token)
    return forms.go_to(url_for("web.inviting.invite_page" if held_invitation() else "web.front.front_page"))


@blueprint.get("/logout")
def logout_page() -> str:
    return render_template("logout.html", player=session.require_player())


@blueprint.post("/logout")
def log_out() -> Response:
    if player := session.visitor():
        signup.log_out(player)
    return _forget("out")


@blueprint.get("/leave")
def leave_page() -> str:
    return render_template("leave.html", player=session.require_player())


@blueprint.post("/leave")
@forms.refused_on(leave_page)
def leave_for_good() -> Response:
    player = session.require_player()
    if name_key(forms.read(OwnName())["name"]) != name_key(player.name):
        raise Invalid.at("name", _("That is not your name. To leave, type {name}.", name=player.name))
    leave(session.store(), player.id)
    return _forget("left")


def _forget(done: str) -> Response:
    session.remember(None)
    drop_invitation()
    return forms.go_to(url_for("web.front.front_page", done=done))
