"""The settings page. Each of its forms says in the field `do` which change it asks for."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...games.account_changes import change_player, revoke_links
from ...players import push, tokens
from ...players.mailboxes import Mailbox, mailbox_as_told_to, mailbox_of
from ...players.player import Player
from ...players.times import LONGEST_ABSENCE
from ...refusals.channels import BadRequest, NothingThere
from ...schemas.forms import SWITCHES, Absence, ChosenToken, TokenLabel
from ...schemas.players import PlayerChanges
from ...schemas.push import ChosenSubscription
from ...wording import _
from .. import forms, languages, session
from . import address

# Carries a new token across the redirect, to the one page that shows it.
_NEW_TOKEN = "parcellus_new_token"
_TOKENS_A_PAGE = 20

blueprint = Blueprint("settings", __name__)


@blueprint.get("/settings")
def settings_page() -> str:
    player = session.require_player()
    if new_token := session.cookie(_NEW_TOKEN):
        session.keep(_NEW_TOKEN, None)
    mailbox, zone, skipped = _mailbox(player), _zone(player), _tokens_skipped()
    with session.store().read() as tx:
        today = tx.now.astimezone(zone).date()
        listed = tokens.list_tokens(tx, player.id, session.login_token(), _TOKENS_A_PAGE + 1, skip=skipped)
        return render_template(
            "settings.html",
            player=player,
            mailbox=mailbox,
            bounced=mailbox_of(tx, player.unconfirmed_email).bounced,
            switches=SWITCHES,
            switched_on=_switched_on(player, mailbox),
            away_until=player.away_at(tx.now),
            return_days=(today + timedelta(days=1), today + LONGEST_ABSENCE),
            zone=zone,
            zones=zone_names(),
            devices=push.list_subscriptions(tx, player.id, session.login_token()),
            tokens=listed[:_TOKENS_A_PAGE],
            tokens_skipped=skipped,
            more_tokens=skipped + _TOKENS_A_PAGE if listed[_TOKENS_A_PAGE:] else None,
            new_token=new_token if new_token and tokens.token_holder(tx, new_token) == player.id else None,
            label_length=tokens.MAX_LABEL_LENGTH,
            url=tx.settings.public_url,
        )


@blueprint.post("/settings")
@forms.refused_on(settings_page)
def change_settings() -> Response:
    player, asked, skipped = session.require_player(), request.form.get("do", ""), _tokens_skipped()
    if asked not in _CHANGES:
        raise BadRequest(_("That form is not known. Reload the page and try again."))
    section, change = _CHANGES[asked]
    if isinstance(elsewhere := change(player), Response):
        return elsewhere
    return forms.go_to(url_for("web.settings.settings_page", done=asked, tokens=skipped or None, _anchor=section))


def _tokens_skipped() -> int:
    if not re.fullmatch("[0-9]{1,9}", skipped := request.args.get("tokens", "0")):
        raise NothingThere(_("Your tokens have no such page."))
    return int(skipped)


@blueprint.get("/settings/remove-address")
def remove_address_page() -> str | Response:
    player = session.require_player()
    if not player.email_confirmed:
        return forms.go_to(url_for("web.settings.settings_page", _anchor="mail"))
    return render_template("remove_address.html", player=player)


def _set(field: str) -> Callable[[Player], object]:
    return lambda player: change_player(session.store(), player.id, forms.read(PlayerChanges(only=[field])))


def _set_language(player: Player) -> None:
    changed = change_player(session.store(), player.id, forms.read(PlayerChanges(only=["language"])))
    languages.keep_choice(changed.language)


def _set_address(player: Player) -> Response | None:
    changes = forms.read(PlayerChanges(only=["email"]))
    if changes["email"] is None and player.email_confirmed:
        return forms.go_to(url_for("web.settings.remove_address_page"))
    change_player(session.store(), player.id, changes)
    return None


def _keep_address(player: Player) -> None:
    if player.next_email:
        change_player(session.store(), player.id, {"email": player.email})


def _switch(player: Player) -> None:
    before, ticked = _switched_on(player, _mailbox(player)), forms.read(PlayerChanges(only=list(SWITCHES)))
    change_player(session.store(), player.id, {name: on for name, on in ticked.items() if on != before[name]})


def _go_away(player: Player) -> None:
    until = datetime.combine(forms.read(Absence())["away_until"], time(), _zone(player))
    change_player(session.store(), player.id, {"away_until": until})


def _make_token(player: Player) -> None:
    label = forms.read(TokenLabel())["label"]
    with session.store().write() as tx:
        secret = tokens.issue_token(tx, player.id, label)[1]
    session.keep(_NEW_TOKEN, secret, seconds=60)


def _revoke_token(player: Player) -> None:
    with session.store().write() as tx:
        tokens.revoke_token(tx, player.id, forms.read(ChosenToken(), trim=False)["token"])


def _remove_device(player: Player) -> None:
    with session.store().write() as tx:
        push.unsubscribe(tx, player.id, forms.read(ChosenSubscription(), trim=False)["subscription"])


_CHANGES: dict[str, tuple[str, Callable[[Player], object]]] = {
    "name": ("you", _set("name")),
    "language": ("language", _set_language),
    "email": ("mail", _set_address),
    "keep_email": ("mail", _keep_address),
    "remove_email": ("mail", lambda player: change_player(session.store(), player.id, {"email": None})),
    "send_code": ("mail", address.send_code_again),
    "confirm": ("mail", lambda player: address.confirm(player, None)),
    "remove_device": ("notifications", _remove_device),
    "switches": ("play", _switch),
    "away": ("away", _go_away),
    "back": ("away", lambda player: change_player(session.store(), player.id, {"away_until": None})),
    "zone": ("zone", _set("time_zone")),
    "token": ("tokens", _make_token),
    "revoke": ("tokens", _revoke_token),
    "links": ("links", lambda player: revoke_links(session.store(), player.id)),
}


def _mailbox(player: Player) -> Mailbox:
    with session.store().read() as tx:
        return mailbox_as_told_to(tx, player)


def _switched_on(player: Player, mailbox: Mailbox) -> dict[str, bool]:
    stored = {name: getattr(player, name) for name in SWITCHES}
    return {**stored, "notify_email": player.notify_email and not mailbox.stopped}


def _zone(player: Player) -> tzinfo:
    return ZoneInfo(player.time_zone) if player.time_zone else UTC


@cache
def zone_names() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
