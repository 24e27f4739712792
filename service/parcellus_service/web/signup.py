"""Signing up and logging out in a browser."""

from datetime import timedelta

from flask import request

from ..clubs.views import clubs_of
from ..games.account_changes import leave
from ..games.setup import invite_links
from ..games.store.listing import tables_of
from ..players.player import Player, player_named
from ..players.tokens import issue_token, list_tokens, revoke_token
from ..schemas.players import NewPlayer
from ..storage.quotas import spend, tally
from ..storage.store import Transaction
from . import forms, session
from .browsers import token_label
from .languages import page_language

_DOUBLE_TAP = timedelta(minutes=1)


def sign_up(tx: Transaction, name: str, email: str | None = None, signup_code: str | None = None) -> tuple[Player, str]:
    """The player and their token. A second tap cancels the answer to the first, and must not find the name taken."""
    player = player_named(tx, name)
    if not (player and tally(tx, _signed_up_here(player))):
        code = signup_code or forms.read(NewPlayer(only=["signup_code"]), trim=False)["signup_code"]
        player = invite_links.sign_up(tx, name, email=email, signup_code=code, language=page_language())
        spend(tx, _signed_up_here(player), 1, _DOUBLE_TAP)
    return player, browser_token(tx, player)


def browser_token(tx: Transaction, player: Player) -> str:
    return issue_token(tx, player.id, token_label(request.user_agent.string))[1]


def log_out(player: Player) -> None:
    """Revoke this browser's token. A player who never played, and whom nobody could reach again, frees their name."""
    with session.store().write() as tx:
        tokens = list_tokens(tx, player.id, session.login_token())
        for token in tokens:
            if token.current:
                revoke_token(tx, player.id, token.id)
        unused = len(tokens) == 1 and not player.email_confirmed and not games_at_stake(tx, player)
    if unused:
        leave(session.store(), player.id)


def games_at_stake(tx: Transaction, player: Player) -> bool:
    """Whether the player has games, and no address by which to come back to them."""
    return not player.email_confirmed and bool(tables_of(tx, player.id, None, 1, None)[0])


def anything_at_stake(tx: Transaction, player: Player) -> bool:
    """Or clubs, which a guest may be in before they have any game."""
    return games_at_stake(tx, player) or (not player.email_confirmed and bool(clubs_of(tx, player.id)))


def _signed_up_here(player: Player) -> str:
    return f"signed-up:{player.id}:{session.form_token()}"
