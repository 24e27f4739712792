"""Taking a guest's address where it matters, and what every page that confirms one does."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...games.account_changes import change_player, confirm_address
from ...players.accounts import request_login
from ...players.mailboxes import mailbox_of
from ...players.player import Player
from ...refusals.channels import NoCodeSent
from ...refusals.players import EmailTaken
from ...schemas.players import Login, MailedCode
from ...wording.refusals import explain, login_code_asked
from .. import forms, session
from ..onward import onward, onward_or_home

blueprint = Blueprint("address", __name__)


@blueprint.get("/address")
def address_page() -> str | Response:
    return forms.go_to(onward_or_home()) if session.require_player().email_confirmed else _form()


def _form() -> str:
    return render_template("address.html", **facts_of(session.require_player()))


@blueprint.post("/address")
@forms.refused_on(_form)
def give_address() -> Response:
    player, asked = session.require_player(), request.form.get("do")
    if player.email_confirmed:
        return forms.go_to(onward_or_home())
    if asked == "confirm":
        return confirm(player, onward()) or forms.go_to(onward_or_home())
    if asked == "again":
        send_code_again(player)
    else:
        change_player(session.store(), player.id, forms.read(Login()))
    return forms.go_to(url_for("web.address.address_page", next=onward(), done="again" if asked == "again" else None))


def facts_of(player: Player) -> dict[str, Any]:
    """For the template's macro `code_sent`."""
    with session.store().read() as tx:
        return {"player": player, "bounced": mailbox_of(tx, player.unconfirmed_email).bounced}


def send_code_again(player: Player) -> None:
    if address := player.unconfirmed_email or player.email:
        change_player(session.store(), player.id, {"email": address})


def confirm(player: Player, afterwards: str | None) -> Response | None:
    """With the posted code. If the address is another player's, the answer leads to logging in as them."""
    try:
        confirm_address(session.store(), player.id, forms.read(MailedCode())["code"])
    except EmailTaken as taken:
        # The code has shown that this is the address's owner, so they may know.
        with session.store().write() as tx:
            wait = request_login(tx, player.unconfirmed_email or "")
        if wait:
            raise NoCodeSent(" ".join([explain(taken), login_code_asked(wait)])) from None
        return forms.go_to(url_for("web.login.code_page", done="known", next=afterwards))
    return None
