"""The calls of `Client` that are about a player, and not about a game."""

from datetime import UTC, datetime
from functools import partial
from typing import Any

from parcellus_client.answer import Json
from parcellus_client.calls.connection import Connection, given, segment
from parcellus_client.page import Page, read_page
from parcellus_client.player import CodeOwner, Delivery, Login, Player, PushSubscription, Token
from parcellus_client.talk import Mute

# Seconds on top of `timeout`, for a change that is answered once it has reached every game of the player's.
_EVERY_GAME = 55


class AccountCalls(Connection):
    def sign_up(
        self,
        name: str,
        *,
        email: str | None = None,
        kind: str = "human",
        signup_code: str | None = None,
        language: str | None = None,
    ) -> Login:
        """Make a player, and act as that player from now on."""
        details = given(name=name, email=email, kind=kind, signup_code=signup_code, language=language)
        return self._log_in("/players", details)

    def request_login_code(self, email: str) -> Json:
        """Have a code for `log_in` mailed. The answer is the same whether or not the address is a player's.

        If it has `limited` set, no code was sent, and `detail` says why.
        """
        return self._request("POST", "/logins", dict, body={"email": email})

    def check_login_code(self, code: str) -> CodeOwner:
        """Whom the code is for. It is not used up."""
        return self._request("POST", "/logins/check", CodeOwner.from_json, body={"code": code}, repeatable=True)

    def log_in(self, code: str, *, join: bool = False) -> Login:
        """Trade a mailed code for a token, and act as its player from now on.

        With `join`, the guest whose token I have hands their games to that player, and the guest's tokens end.
        """
        return self._log_in("/tokens", given(code=code, join=join or None))

    def me(self) -> Player:
        return self._request("GET", "/me", Player.from_json)

    def update_me(self, /, **changes: Any) -> Player:
        """Change my `name`, `email` or any setting. `away_until` may be a datetime."""
        if isinstance(until := changes.get("away_until"), datetime):
            changes["away_until"] = until.astimezone(UTC).isoformat()
        return self._request("PATCH", "/me", Player.from_json, body=changes, wait=_EVERY_GAME)

    def leave(self) -> None:
        """Resign my games and erase my name, address and tokens, for good."""
        self._request("DELETE", "/me", dict, wait=_EVERY_GAME)
        self.token = None

    def confirm_email(self, code: str) -> Player:
        return self._request("POST", "/me/email/confirm", Player.from_json, body={"code": code}, wait=_EVERY_GAME)

    def tokens(self) -> Page[Token]:
        return self._request("GET", "/me/tokens", partial(read_page, Token, "tokens"))

    def create_token(self, label: str | None = None) -> Token:
        return self._request("POST", "/me/tokens", Token.from_json, body=given(label=label))

    def revoke_token(self, token_id: str) -> None:
        self._request("DELETE", f"/me/tokens/{segment(token_id)}", dict)

    def revoke_links(self) -> None:
        """Make the links and reply addresses in all my mail useless."""
        self._request("DELETE", "/me/links", dict, wait=_EVERY_GAME)

    def set_webhook(self, url: str | None, format: str | None = None) -> Player:
        """The answer has the new `webhook_secret`, which is never shown again. None removes the webhook."""
        return self.update_me(webhook_url=url, **given(webhook_format=format))

    def test_webhook(self) -> Json:
        """Have a test sent. Its result shows among the `deliveries`."""
        return self._request("POST", "/me/webhook/test", dict)

    def deliveries(self) -> Page[Delivery]:
        """My webhook's latest deliveries, newest first."""
        return self._request("GET", "/me/webhook/deliveries", partial(read_page, Delivery, "deliveries"))

    def push_key(self) -> str:
        """The server's VAPID key, for a browser's `applicationServerKey`."""
        return self._request("GET", "/push-key", lambda answer: str(answer["key"]))

    def subscribe_to_push(self, subscription: Json) -> PushSubscription:
        """Takes a browser's `PushSubscription` as JSON. It lasts as long as the token in use."""
        return self._request("POST", "/me/push", PushSubscription.from_json, body=subscription, repeatable=True)

    def push_subscriptions(self) -> Page[PushSubscription]:
        return self._request("GET", "/me/push", partial(read_page, PushSubscription, "subscriptions"))

    def unsubscribe_from_push(self, subscription_id: str) -> None:
        self._request("DELETE", f"/me/push/{segment(subscription_id)}", dict)

    def mutes(self) -> Page[Mute]:
        return self._request("GET", "/me/mutes", partial(read_page, Mute, "mutes"))

    def mute(self, name: str) -> None:
        """Get no talk or invitation from this player, under any later name. They cannot tell."""
        self._request("PUT", _mute_path(name), dict, wait=_EVERY_GAME, repeatable=True)

    def unmute(self, name: str) -> None:
        self._request("DELETE", _mute_path(name), dict, wait=_EVERY_GAME, repeatable=True)

    def _log_in(self, path: str, body: Json) -> Login:
        login = self._request("POST", path, Login.from_json, body=body, wait=_EVERY_GAME if body.get("join") else 0)
        self.token = login.token
        return login


def _mute_path(name: str) -> str:
    # A player may be called "..", which would be a step up the path. Spaces around a name do not count.
    return f"/me/mutes/{segment(name if name.strip('.') else f' {name}')}"
