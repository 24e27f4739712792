"""Routes for players, logins and tokens."""

from dataclasses import asdict
from math import ceil
from typing import Any

from ..games.account_changes import change_player, confirm_address, leave, revoke_links
from ..games.chores.running import changing
from ..games.joining import log_in_and_join
from ..games.setup import invite_links
from ..players import accounts, push, tokens, webhooks
from ..players.codes import check_code
from ..players.mailboxes import mailbox_as_told_to, mailbox_of
from ..players.player import Player, get_player
from ..schemas.players import SETTINGS, Login, LoginCode, MailedCode, NewPlayer, NewToken, PlayerChanges
from ..storage.store import Transaction
from ..wording import _
from ..wording.catalogues import best_accepted
from ..wording.refusals import login_code_asked
from . import outputs
from .routing import Call, Routes

routes = Routes("Players")
_OWN_FIELDS = ("id", "name", "kind", *SETTINGS)


def _shown(tx: Transaction, player: Player) -> dict[str, Any]:
    mailbox, webhook = mailbox_as_told_to(tx, player), webhooks.webhook_of(tx, player.id)
    return {
        **{field: getattr(player, field) for field in _OWN_FIELDS},
        "email": player.next_email or player.email,
        "email_confirmed": player.email_confirmed and not player.next_email,
        "previous_email": player.email if player.next_email else None,
        "notify_email": player.notify_email and not mailbox.stopped,
        "away_until": player.away_at(tx.now),
        "webhook_url": webhook.url if webhook else None,
        "webhook_off": webhook.off_because if webhook else None,
        "email_stopped": mailbox.stopped,
        "email_bounced": mailbox_of(tx, player.next_email).bounced if player.next_email else mailbox.bounced,
    }


@routes.add(
    "POST",
    "/v1/players",
    outputs.Credentials,
    status=201,
    body=NewPlayer(),
    refusals=("signup_code_needed", "name_taken"),
    open=True,
)
def sign_up(call: Call) -> Any:
    """Sign up"""
    accepted = best_accepted(call.request.headers.get("Accept-Language", ""))
    with call.store.write() as tx:
        player = invite_links.sign_up(tx, **{"language": accepted, **call.body})
        return {"player": _shown(tx, player), "token": tokens.issue_token(tx, player.id, "sign-up")[1]}


@routes.add("GET", "/v1/me", outputs.Player)
def get_me(call: Call) -> Any:
    """My details and settings"""
    with call.store.read() as tx:
        return _shown(tx, get_player(tx, call.player_id))


@routes.add("PATCH", "/v1/me", outputs.Player, body=PlayerChanges(), refusals=("name_taken",))
def change_me(call: Call) -> Any:
    """Change my name, address or settings"""
    player = change_player(call.store, call.player_id, call.body)
    with call.store.read() as tx:
        webhook = webhooks.webhook_of(tx, player.id) if "webhook_url" in call.body else None
        return _shown(tx, player) | ({"webhook_secret": webhooks.secret_of(tx, webhook)} if webhook else {})


@routes.add("DELETE", "/v1/me", None, status=204)
def delete_me(call: Call) -> None:
    """Leave for good

    My games are resigned, and my name, address, tokens, messages and titles erased. The others keep their records,
    with a neutral name.
    """
    leave(call.store, call.player_id)


@routes.add("POST", "/v1/me/email/confirm", outputs.Player, body=MailedCode(), refusals=("wrong_code", "email_taken"))
def confirm_email(call: Call) -> Any:
    """Confirm my address

    It takes the place of `previous_email`, which is told. This also clears `email_bounced` and `email_stopped`. Turns
    that are waiting for me are then mailed.
    """
    confirm_address(call.store, call.player_id, call.body["code"])
    return get_me(call)


@routes.add("POST", "/v1/logins", outputs.LoginAsked, status=202, body=Login(), open=True)
def request_login(call: Call) -> Any:
    """Ask for a login code

    The answer is the same whether or not the address is a player's. If too many codes have been asked for with it,
    none is sent, `detail` says so, and there is a `Retry-After`.
    """
    with call.store.write() as tx:
        wait = accounts.request_login(tx, call.body["email"])
    if wait:
        call.answer_headers["Retry-After"] = str(ceil(wait.total_seconds()))
    return {"detail": login_code_asked(wait), "limited": wait is not None}


@routes.add(
    "POST",
    "/v1/tokens",
    outputs.Credentials,
    status=201,
    body=LoginCode(),
    refusals=("wrong_code", "already_seated"),
    open=True,
    takes_token=True,
)
def log_in(call: Call) -> Any:
    """Trade a login code for a token

    Other tokens stay valid until they are revoked. A guest is a player with no confirmed address. While the guest and
    the player both have a seat in a game that is not over, `join` is refused, and the code can still be used.
    """
    code, join = call.body["code"], call.body["join"]
    if join:
        call.authenticate()
    with changing(call.store) as tx:
        browsers = push.subscriptions_made_with(tx, call.token) if join else []
        player = log_in_and_join(tx, code, call.player_id) if join else accounts.log_in(tx, code)
        token = tokens.issue_token(tx, player.id, "login")[1]
        push.carry_over(tx, browsers, player.id, token)
        return {"player": _shown(tx, player), "token": token}


@routes.add("POST", "/v1/logins/check", outputs.CodeOwner, body=MailedCode(), refusals=("wrong_code",), open=True)
def check_login_code(call: Call) -> Any:
    """Whom a login code is for

    The code is not used up. A guest should be shown this name before they are asked whether to `join`.
    """
    with call.store.read() as tx:
        player = get_player(tx, check_code(tx, "login_code", call.body["code"]).player_id)
    return {"id": player.id, "name": player.name}


@routes.add("GET", "/v1/me/tokens", outputs.Tokens)
def list_tokens(call: Call) -> Any:
    """My tokens"""
    return {"tokens": tokens.tokens_in_pieces(call.store, call.player_id, call.token)}


@routes.add("POST", "/v1/me/tokens", outputs.IssuedToken, status=201, body=NewToken())
def create_token(call: Call) -> Any:
    """Make another token"""
    with call.store.write() as tx:
        token, secret = tokens.issue_token(tx, call.player_id, call.body.get("label"))
    return {**asdict(token), "token": secret}


@routes.add("DELETE", "/v1/me/tokens/<token_id>", None, status=204)
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token

    With no token left, only a confirmed address lets you back in.
    """
    with call.store.write() as tx:
        tokens.revoke_token(tx, call.player_id, token_id)


@routes.add("DELETE", "/v1/me/links", None, status=204)
def revoke_mailed_links(call: Call) -> None:
    """Revoke the links and reply addresses in all my mail

    Turns that are waiting for me are mailed again, with new ones.
    """
    revoke_links(call.store, call.player_id)


@routes.add("POST", "/v1/me/webhook/test", outputs.Note, status=202, refusals=("no_webhook", "rate_limited"))
def test_webhook(call: Call) -> Any:
    """Send a test to my webhook

    It is tried once. The result shows among the deliveries.
    """
    with call.store.write() as tx:
        webhooks.send_test(tx, get_player(tx, call.player_id))
    return {"detail": _("A test is on its way.")}


@routes.add("GET", "/v1/me/webhook/deliveries", outputs.Deliveries)
def list_deliveries(call: Call) -> Any:
    """My webhook's latest deliveries, newest first"""
    with call.store.read() as tx:
        return {"deliveries": webhooks.recent_deliveries(tx, call.player_id)}
