"""Logging in by mailed code, logging out, and leaving for good."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...clubs.views import clubs_of
from ...games.account_changes import leave
from ...games.chores.running import changing
from ...games.joining import log_in_and_join
from ...players import accounts, push
from ...players.codes import check_code
from ...players.names import name_key
from ...players.player import get_player
from ...refusals.channels import NoCodeSent
from ...refusals.players import BothAtOneTable
from ...refusals.values import Invalid
from ...schemas.forms import OwnName
from ...schemas.players import Login, MailedCode
from ...wording import _
from ...wording.refusals import login_code_asked
from .. import forms, session, signup
from ..onward import onward
from .plans import drop_plan, held_plan

blueprint = Blueprint("login", __name__)


@blueprint.get("/login")
def login_page() -> str:
    return render_template("login.html", plan=held_plan())


@blueprint.post("/login")
@forms.refused_on(login_page)
def ask_for_code() -> Response:
    address = forms.read(Login())["email"]
    with session.store().write() as tx:
        wait = accounts.request_login(tx, address)
    if wait:
        raise NoCodeSent(login_code_asked(wait))
    return forms.go_to(url_for("web.login.code_page", done="asked", next=onward()))


@blueprint.get("/login/code")
def code_page() -> str:
    refusal = forms.refused_with()
    shared_game = refusal.game_id if isinstance(refusal, BothAtOneTable) else None
    return render_template("login_code.html", player=session.visitor(), shared_game=shared_game)


@blueprint.post("/login/code")
@forms.refused_on(code_page)
def log_in() -> Response | str:
    """A guest with games or clubs is first asked what is to become of them. Until they say, the code stays unused."""
    former, code, asked = session.visitor(), forms.read(MailedCode())["code"], request.form.get("games")
    with session.store().read() as tx:
        guest = former if former and signup.anything_at_stake(tx, former) else None
        if guest and asked not in ("bring", "leave"):
            player = get_player(tx, check_code(tx, "login_code", code).player_id)
            if player.id != guest.id:
                return render_template("bring_games.html", guest=guest, player=player, code=code)
    with changing(session.store()) as tx:
        this_browser = push.subscriptions_made_with(tx, session.login_token())
        player = log_in_and_join(tx, code, guest.id) if guest and asked == "bring" else accounts.log_in(tx, code)
        token = signup.browser_token(tx, player)
        # Anyone else who logs in here has not asked for notifications.
        if former and (former.id == player.id or (guest and asked == "bring")):
            push.carry_over(tx, this_browser, player.id, token)
    if former:
        signup.log_out(former)
    session.remember(token)
    return forms.go_to(onward() or url_for("web.new_game.new_game_page" if held_plan() else "web.front.front_page"))


@blueprint.get("/logout")
def logout_page() -> str:
    return _with_clubs("logout.html")


@blueprint.post("/logout")
def log_out() -> Response:
    if player := session.visitor():
        signup.log_out(player)
    return _forget("out")


@blueprint.get("/leave")
def leave_page() -> str:
    return _with_clubs("leave.html")


@blueprint.post("/leave")
@forms.refused_on(leave_page)
def leave_for_good() -> Response:
    player = session.require_player()
    if name_key(forms.read(OwnName())["name"]) != name_key(player.name):
        raise Invalid.at("name", _("That is not your name. To leave, type {name}.", name=player.name))
    leave(session.store(), player.id)
    return _forget("left")


def _with_clubs(template: str) -> str:
    player = session.require_player()
    with session.store().read() as tx:
        clubs = clubs_of(tx, player.id)
    return render_template(template, player=player, clubs=clubs)


def _forget(done: str) -> Response:
    session.remember(None)
    drop_plan()
    return forms.go_to(url_for("web.front.front_page", done=done))
