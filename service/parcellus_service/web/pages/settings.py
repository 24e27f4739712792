"""The settings page. Each of its forms says in the field `do` which change it asks for."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...addresses import read_address
from ...games.account_changes import change_player, confirm_address, revoke_links
from ...players import tokens
from ...players.mailboxes import Mailbox, mailbox_as_told_to
from ...players.names import read_name
from ...players.player import Player
from ...players.times import LONGEST_ABSENCE, read_time_zone
from ...refusals.channels import BadRequest
from ...wording import _
from .. import forms, session

# Carries a new token across the redirect, to the one page that shows it.
_NEW_TOKEN = "parcellus_new_token"

blueprint = Blueprint("settings", __name__)


@blueprint.get("/settings")
def settings_page() -> str:
    player = session.require_player()
    if new_token := request.cookies.get(_NEW_TOKEN):
        session.keep(_NEW_TOKEN, None)
    mailbox, zone = _mailbox(player), _zone(player)
    with session.store().read() as tx:
        today = tx.now.astimezone(zone).date()
        return render_template(
            "settings.html",
            player=player,
            mailbox=mailbox,
            switches=_switches(player, mailbox),
            away_until=player.away_at(tx.now),
            return_days=(today + timedelta(days=1), today + LONGEST_ABSENCE),
            zone=zone,
            zones=_zone_names(),
            tokens=tokens.list_tokens(tx, player.id, session.login_token()),
            new_token=new_token if new_token and tokens.token_holder(tx, new_token) == player.id else None,
            label_length=tokens.MAX_LABEL_LENGTH,
            url=tx.settings.public_url,
        )


@blueprint.post("/settings")
@forms.refused_on(settings_page)
def change_settings() -> Response:
    player, asked = session.require_player(), request.form.get("do", "")
    if asked not in _CHANGES:
        raise BadRequest(_("That form is not known. Reload the page and try again."))
    section, change = _CHANGES[asked]
    change(player)
    return forms.go_to(url_for("web.settings.settings_page", done=asked, _anchor=section))


def _set(**readers: Callable[[str], object]) -> Callable[[Player], object]:
    return lambda player: change_player(session.store(), player.id, forms.read(**readers))


def _send_code(player: Player) -> None:
    change_player(session.store(), player.id, {"email": player.email, "notify_email": True})


def _confirm(player: Player) -> None:
    confirm_address(session.store(), player.id, request.form.get("code", ""))


def _switch(player: Player) -> None:
    before = _switches(player, _mailbox(player))
    change_player(
        session.store(), player.id, {name: not on for name, on in before.items() if on != (name in request.form)}
    )


def _go_away(player: Player) -> None:
    until = datetime.combine(forms.read(away_until=_read_day)["away_until"], time(), _zone(player))
    change_player(session.store(), player.id, {"away_until": until})


def _make_token(player: Player) -> None:
    label = forms.read(label=forms.optional(_read_label))["label"]
    with session.store().write() as tx:
        secret = tokens.issue_token(tx, player.id, label)[1]
    session.keep(_NEW_TOKEN, secret, seconds=60)


def _revoke_token(player: Player) -> None:
    with session.store().write() as tx:
        tokens.revoke_token(tx, player.id, request.form.get("token", ""))


_CHANGES: dict[str, tuple[str, Callable[[Player], object]]] = {
    "name": ("you", _set(name=read_name)),
    "email": ("mail", _set(email=forms.optional(read_address))),
    "send_code": ("mail", _send_code),
    "confirm": ("mail", _confirm),
    "switches": ("play", _switch),
    "away": ("away", _go_away),
    "back": ("away", lambda player: change_player(session.store(), player.id, {"away_until": None})),
    "zone": ("zone", _set(time_zone=forms.optional(read_time_zone))),
    "token": ("tokens", _make_token),
    "revoke": ("tokens", _revoke_token),
    "links": ("links", lambda player: revoke_links(session.store(), player.id)),
}


def _mailbox(player: Player) -> Mailbox:
    with session.store().read() as tx:
        return mailbox_as_told_to(tx, player)


def _switches(player: Player, mailbox: Mailbox) -> dict[str, bool]:
    mailed = player.notify_email and not mailbox.stopped
    return {"notify_email": mailed, "auto_pass": player.auto_pass, "auto_accept": player.auto_accept}


def _zone(player: Player) -> tzinfo:
    return ZoneInfo(player.time_zone) if player.time_zone else UTC


@cache
def _zone_names() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError("Give the day as year-month-day, such as 2030-01-31.") from None


def _read_label(text: str) -> str:
    if len(text) > tokens.MAX_LABEL_LENGTH:
        raise ValueError(f"A label has at most {tokens.MAX_LABEL_LENGTH} characters.")
    return text
