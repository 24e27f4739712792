"""The API, a method for each call."""

import uuid
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, Self
from urllib.parse import quote

from parcellus_client.address import DEFAULT_URL, bearer_token, server_url
from parcellus_client.answer import Json
from parcellus_client.game import Action, Game
from parcellus_client.page import Item, Page, read_page
from parcellus_client.player import Delivery, Login, Player, Token
from parcellus_client.story import Event, Rulebook, StoryLine
from parcellus_client.talk import Message, Mute
from parcellus_client.transport import Transport

_SERVER_DEFAULT: Any = object()


class Client:
    """One player's connection to one server. Every call may raise `Refused` or `NotReached`.

    `timeout` is in seconds, on top of a long poll's `wait`. `retries` applies only to calls that are safe to repeat.
    """

    def __init__(
        self, url: str = DEFAULT_URL, token: str | None = None, *, timeout: float = 10, retries: int = 3
    ) -> None:
        self._transport = Transport(server_url(url), timeout, retries)
        self._request = self._transport.request
        self.token = token

    @property
    def url(self) -> str:
        return self._transport.url

    @property
    def token(self) -> str | None:
        return self._transport.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._transport.token = None if token is None else bearer_token(token)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def sign_up(
        self, name: str, *, email: str | None = None, kind: str = "human", signup_code: str | None = None
    ) -> Login:
        """Make a player, and act as that player from now on."""
        return self._log_in("/players", _given(name=name, email=email, kind=kind, signup_code=signup_code))

    def request_login_code(self, email: str) -> Json:
        """Have a code for `log_in` mailed. The answer is the same whether or not the address is a player's."""
        return self._request("POST", "/logins", dict, body={"email": email})

    def log_in(self, code: str) -> Login:
        """Trade a mailed code for a token, and act as its player from now on."""
        return self._log_in("/tokens", {"code": code})

    def me(self) -> Player:
        return self._request("GET", "/me", Player.from_json)

    def update_me(self, /, **changes: Any) -> Player:
        """Change my `name`, `email` or any setting. `away_until` may be a datetime."""
        if isinstance(until := changes.get("away_until"), datetime):
            changes["away_until"] = until.astimezone(UTC).isoformat()
        return self._request("PATCH", "/me", Player.from_json, body=changes)

    def leave(self) -> None:
        """Resign my games and erase my name, address and tokens, for good."""
        self._request("DELETE", "/me", dict)
        self.token = None

    def confirm_email(self, code: str) -> Player:
        return self._request("POST", "/me/email/confirm", Player.from_json, body={"code": code})

    def tokens(self) -> Page[Token]:
        return self._request("GET", "/me/tokens", partial(read_page, Token, "tokens"))

    def create_token(self, label: str | None = None) -> Token:
        return self._request("POST", "/me/tokens", Token.from_json, body=_given(label=label))

    def revoke_token(self, token_id: str) -> None:
        self._request("DELETE", f"/me/tokens/{_segment(token_id)}", dict)

    def revoke_links(self) -> None:
        """Make the links and reply addresses in all my mail useless."""
        self._request("DELETE", "/me/links", dict)

    def set_webhook(self, url: str | None, format: str | None = None) -> Player:
        """The answer has the new `webhook_secret`, which is never shown again. None removes the webhook."""
        return self.update_me(webhook_url=url, **_given(webhook_format=format))

    def test_webhook(self) -> Json:
        """Have a test sent. Its result shows among the `deliveries`."""
        return self._request("POST", "/me/webhook/test", dict)

    def deliveries(self) -> Page[Delivery]:
        """My webhook's latest deliveries, newest first."""
        return self._request("GET", "/me/webhook/deliveries", partial(read_page, Delivery, "deliveries"))

    def create_game(
        self,
        opponents: Sequence[str],
        *,
        preset: str | None = None,
        rules: Json | None = None,
        turn_seconds: int | None = _SERVER_DEFAULT,
        setup: Json | None = None,
        title: str | None = None,
        note: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Start a game. `turn_seconds=None` means no clock. Give a key to make your own repeats safe as well."""
        body = _given(opponents=list(opponents), preset=preset, rules=rules, setup=setup, title=title, note=note)
        if turn_seconds is not _SERVER_DEFAULT:
            body["turn_seconds"] = turn_seconds
        headers = {"Idempotency-Key": idempotency_key or uuid.uuid4().hex}
        return self._request("POST", "/games", Game.from_json, body=body, headers=headers, repeatable=True)

    def games(self, status: str | None = None, *, limit: int | None = None, cursor: str | None = None) -> Page[Game]:
        """A page of my games, newest first."""
        query = _given(status=status, limit=limit, cursor=cursor)
        return self._request("GET", "/games", partial(read_page, Game, "games"), query=query)

    def all_games(self, status: str | None = None) -> Iterator[Game]:
        """All my games, newest first, fetched as they are needed."""
        page = self.games(status, limit=100)
        yield from page
        while page.next is not None:
            page = self.games(status, limit=100, cursor=page.next)
            yield from page

    def game(self, game_id: str, *, after: int | None = None, after_message: int | None = None, wait: int = 0) -> Game:
        """The game once `seq` is past `after` or `last_message` past `after_message`, or after `wait` seconds."""
        query = _given(after=after, after_message=after_message, wait=wait or None)
        return self._request("GET", _game_path(game_id), Game.from_json, query=query, wait=wait)

    def turns(self, *, wait: int = 0, limit: int | None = None) -> Page[Game]:
        """The games that wait for me, soonest deadline first. With none, waits up to `wait` seconds for one."""
        query = _given(wait=wait or None, limit=limit)
        return self._request("GET", "/turns", partial(read_page, Game, "games"), query=query, wait=wait)

    def act(self, game_id: str, action: Action | Json) -> Game:
        """Answer a turn. The turn's id makes a repeat harmless, so a lost answer is retried."""
        body = action.to_json() if isinstance(action, Action) else dict(action)
        path = f"{_game_path(game_id)}/actions"
        return self._request("POST", path, Game.from_json, body=body, repeatable=bool(body.get("turn")))

    def resign(self, game_id: str) -> Game:
        """Hand my seat to the stand-in for good. Sent once: it can end the game, and a repeat would be refused."""
        return self.act(game_id, {"type": "resign"})

    def return_(self, game_id: str) -> Game:
        """Take my seat back from the stand-in."""
        path = f"{_game_path(game_id)}/actions"
        return self._request("POST", path, Game.from_json, body={"type": "return"}, repeatable=True)

    def cancel_order(self, game_id: str) -> Game:
        """Drop my standing order. Sent once: a repeat could drop a newer one."""
        return self.act(game_id, {"type": "cancel_order"})

    def lobby(self, *, limit: int | None = None) -> Page[Game]:
        """The games with an open seat, longest waiting first. Their `you` is None."""
        return self._request("GET", "/lobby", partial(read_page, Game, "games"), query=_given(limit=limit))

    def join(self, game_id: str) -> Game:
        return self._request("POST", f"{_game_path(game_id)}/join", Game.from_json)

    def call_off(self, game_id: str) -> Game:
        """Abandon a waiting game that I started."""
        return self._request("POST", f"{_game_path(game_id)}/cancel", Game.from_json)

    def fill(self, game_id: str, opponent: str | None = None, *, seat: int | None = None) -> Game:
        """Give `seat`, or else every seat that is empty or unanswered, to a house bot."""
        body = _given(opponent=opponent, seat=seat)
        return self._request("POST", f"{_game_path(game_id)}/fill", Game.from_json, body=body)

    def rematch(self, game_id: str) -> Game:
        """The next game with the same players and rules. However often it is asked for, there is one."""
        return self._request("POST", f"{_game_path(game_id)}/rematch", Game.from_json, repeatable=True)

    def events(self, game_id: str, *, after: int = 0) -> Page[Event]:
        """All the events past `after`, less what my seat may not see."""
        return self._to_the_end(f"{_game_path(game_id)}/events", Event, "events", after)

    def story(self, game_id: str, *, after: int = 0) -> Page[StoryLine]:
        """All the events past `after`, in sentences."""
        return self._to_the_end(f"{_game_path(game_id)}/story", StoryLine, "lines", after)

    def record(self, game_id: str) -> Page[Event]:
        """The whole log of a game that is over, with every card shown."""
        return self._request("GET", f"{_game_path(game_id)}/record", partial(read_page, Event, "events"))

    def say(self, game_id: str, text: str, *, idempotency_key: str | None = None) -> Message:
        """Say something to the other players. Give a key to make your own repeats safe as well."""
        path, headers = f"{_game_path(game_id)}/messages", {"Idempotency-Key": idempotency_key or uuid.uuid4().hex}
        return self._request("POST", path, Message.from_json, body={"text": text}, headers=headers, repeatable=True)

    def messages(self, game_id: str, *, after: int = 0) -> Page[Message]:
        """All the talk past the message `after`, less that of players whom I have muted."""
        return self._to_the_end(f"{_game_path(game_id)}/messages", Message, "messages", after)

    def delete_message(self, game_id: str, message_id: int) -> None:
        self._request("DELETE", f"{_game_path(game_id)}/messages/{_segment(str(message_id))}", dict)

    def mutes(self) -> Page[Mute]:
        return self._request("GET", "/me/mutes", partial(read_page, Mute, "mutes"))

    def mute(self, name: str) -> None:
        """Get no talk or invitation from this player, under any later name. They cannot tell."""
        self._request("PUT", _mute_path(name), dict, repeatable=True)

    def unmute(self, name: str) -> None:
        self._request("DELETE", _mute_path(name), dict, repeatable=True)

    def rules(self, preset: str | None = None) -> Rulebook:
        return self._request("GET", "/rules", Rulebook.from_json, query=_given(preset=preset))

    def game_rules(self, game_id: str) -> Rulebook:
        return self._request("GET", f"{_game_path(game_id)}/rules", Rulebook.from_json)

    def _log_in(self, path: str, body: Json) -> Login:
        login = self._request("POST", path, Login.from_json, body=body)
        self.token = login.token
        return login

    def _to_the_end(self, path: str, kind: type[Item], key: str, after: int) -> Page[Item]:
        read = partial(read_page, kind, key)
        page = self._request("GET", path, read, query={"after": after})
        items = list(page)
        while page.next is not None:
            page = self._request("GET", path, read, query={"after": page.next})
            items += page
        return Page(tuple(items), None, {**page.raw, key: [item.raw for item in items]})


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _segment(text: str) -> str:
    return quote(text, safe="", errors="backslashreplace")


def _mute_path(name: str) -> str:
    # A player may be called "..", which would be a step up the path. Spaces around a name do not count.
    return f"/me/mutes/{_segment(name if name.strip('.') else f' {name}')}"


def _game_path(game_id: str) -> str:
    return f"/games/{_segment(game_id)}"
