"""Logging in by mailed code, logging out, and leaving for good."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...addresses import read_address
from ...games.account_changes import leave
from ...players import accounts
from ...players.names import name_key
from ...refusals.values import Invalid
from .. import forms, session, signup
from .inviting import drop_invitation, held_invitation

pages = Blueprint("login", __name__)


@pages.get("/login")
def login_page() -> str:
    return render_template("login.html", plan=held_invitation())


@pages.post("/login")
@forms.refused_on(login_page)
def ask_for_code() -> Response:
    address = forms.read(email=read_address)["email"]
    with session.store().write() as tx:
        accounts.request_login(tx, address)
    return forms.go_to("/login/code")


@pages.get("/login/code")
def code_page() -> str:
    player = session.visitor()
    with session.store().read() as tx:
        return render_template("login_code.html", at_stake=player and signup.games_at_stake(tx, player))


@pages.post("/login/code")
@forms.refused_on(code_page)
def log_in() -> Response:
    former = session.visitor()
    with session.store().write() as tx:
        token = signup.browser_token(tx, accounts.log_in(tx, request.form.get("code", "")))
    if former:
        signup.let_go(former)
    session.remember(token)
    return forms.go_to("/invite" if held_invitation() else "/")


@pages.get("/logout")
def logout_page() -> str:
    return render_template("logout.html", player=session.member())


@pages.post("/logout")
def log_out() -> Response:
    if player := session.visitor():
        signup.let_go(player)
    return _forget("out")


@pages.get("/leave")
def leave_page() -> str:
    return render_template("leave.html", player=session.member())


@pages.post("/leave")
@forms.refused_on(leave_page)
def leave_for_good() -> Response:
    player = session.member()
    if name_key(request.form.get("name", "")) != name_key(player.name):
        raise Invalid({"name": [f"That is not your name. To leave, type {player.name}."]})
    leave(session.store(), player.id)
    return _forget("left")


def _forget(done: str) -> Response:
    session.remember(None)
    drop_invitation()
    return forms.go_to(f"/?done={done}")
