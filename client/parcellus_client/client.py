"""The API, a method for each call. Those about games are here."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from parcellus_client.address import split_link
from parcellus_client.answer import Json
from parcellus_client.calls.accounts import AccountCalls
from parcellus_client.calls.clubs import ClubCalls
from parcellus_client.calls.connection import given, keyed, segment
from parcellus_client.calls.ratings import RatingCalls
from parcellus_client.calls.seasons import SeasonCalls
from parcellus_client.game import Action, Game
from parcellus_client.page import Item, Page, every_item, read_page
from parcellus_client.rematch import Rematch
from parcellus_client.review import Hint, Review
from parcellus_client.story import Event, Rulebook, StoryLine
from parcellus_client.talk import Message

_SERVER_DEFAULT: Any = object()


class Client(AccountCalls, RatingCalls, ClubCalls, SeasonCalls):
    """One player's connection to one server. Every call may raise `Refused` or `NotReached`.

    `timeout` is in seconds, on top of a long poll's `wait`, or of nearly a minute for a change to the account.
    `retries` applies only to calls that are safe to repeat.
    """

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
        on_decline: str | None = None,
        rated: bool = False,
        idempotency_key: str | None = None,
    ) -> Game:
        """Start a game. `turn_seconds=None` means no clock. Give a key to make your own repeats safe as well."""
        body = given(opponents=list(opponents), preset=preset, rules=rules, setup=setup, title=title, note=note)
        body |= given(on_decline=on_decline, rated=rated or None)
        if turn_seconds is not _SERVER_DEFAULT:
            body["turn_seconds"] = turn_seconds
        headers = keyed(idempotency_key)
        return self._request("POST", "/games", Game.from_json, body=body, headers=headers, repeatable=True)

    def games(
        self,
        status: str | None = None,
        *,
        shelf: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[Game]:
        """A page of my games, newest first. On a `shelf`, those that are over go by when they ended."""
        query = given(status=status, shelf=shelf, limit=limit, cursor=cursor)
        return self._request("GET", "/games", partial(read_page, Game, "games"), query=query)

    def all_games(self, status: str | None = None, *, shelf: str | None = None) -> Iterator[Game]:
        """All my games, newest first, fetched as they are needed."""
        return every_item(lambda cursor: self.games(status, shelf=shelf, limit=100, cursor=cursor))

    def game(self, game_id: str, *, after: int | None = None, after_message: int | None = None, wait: int = 0) -> Game:
        """The game once `seq` is past `after` or `last_message` past `after_message`, or after `wait` seconds."""
        query = given(after=after, after_message=after_message, wait=wait or None)
        return self._request("GET", _game_path(game_id), Game.from_json, query=query, wait=wait)

    def turns(self, *, wait: float = 0, limit: int | None = None) -> Page[Game]:
        """The games that wait for me, soonest deadline first. With none, waits up to `wait` seconds for one."""
        query = given(wait=wait or None, limit=limit)
        return self._request("GET", "/turns", partial(read_page, Game, "games"), query=query, wait=wait)

    def act(self, game_id: str, action: Action | Json) -> Game:
        """Answer a turn. The turn's id makes a repeat harmless, so a lost answer is retried."""
        body = action.to_json() if isinstance(action, Action) else dict(action)
        path = f"{_game_path(game_id)}/actions"
        return self._request("POST", path, Game.from_json, body=body, repeatable=bool(body.get("turn")))

    def resign(self, game_id: str) -> Game:
        """Leave for good: the stand-in gets my seat, or the game ends if no other player is left.

        Sent once, since a repeat would be refused by a game that it has ended.
        """
        return self.act(game_id, {"type": "resign"})

    def return_(self, game_id: str) -> Game:
        """Take my seat back from the stand-in."""
        path = f"{_game_path(game_id)}/actions"
        return self._request("POST", path, Game.from_json, body={"type": "return"}, repeatable=True)

    def cancel_order(self, game_id: str) -> Game:
        """Drop my standing order. Sent once: a repeat could drop a newer one."""
        return self.act(game_id, {"type": "cancel_order"})

    def lobby(self, *, limit: int | None = None, cursor: str | None = None, ladder: bool | None = None) -> Page[Game]:
        """A page of the games with an open seat, each creator's first five before anyone's sixth. `you` is None.

        `ladder` gives only the bots' ladder tables, or none of them. Without it a bot gets them, and a person does not.
        """
        query = given(limit=limit, cursor=cursor, ladder=None if ladder is None else str(ladder).lower())
        return self._request("GET", "/lobby", partial(read_page, Game, "games"), query=query)

    def join(self, game_id: str) -> Game:
        """Take an open seat, or take back one that I declined or gave up."""
        return self._request("POST", f"{_game_path(game_id)}/join", Game.from_json)

    def invite(self, link: str) -> Game:
        """The table that a link, or its token, invites to. It is always this client's server that is asked."""
        return self._request("GET", _invite_path(link), Game.from_json)

    def join_by_link(self, link: str) -> Game:
        """Take a seat by a link or its token. A repeat changes nothing."""
        return self._request("POST", f"{_invite_path(link)}/join", Game.from_json, repeatable=True)

    def stand(self, game_id: str) -> Game:
        """Give up my seat before the deal. If it came from the lobby or a link, `you` is then None."""
        return self._request("POST", f"{_game_path(game_id)}/stand", Game.from_json)

    def call_off(self, game_id: str) -> Game:
        """Abandon a waiting game that I started."""
        return self._request("POST", f"{_game_path(game_id)}/cancel", Game.from_json)

    def fill(self, game_id: str, opponent: str | None = None, *, seat: int | None = None) -> Game:
        """Give a `seat` that is not taken to any opponent. With no `seat`, a house bot takes all such seats."""
        body = given(opponent=opponent, seat=seat)
        return self._request("POST", f"{_game_path(game_id)}/fill", Game.from_json, body=body)

    def rematch(self, game_id: str) -> Game:
        """The next game with the same players and rules. There is one at a time; once it is off, this asks anew."""
        return self._request("POST", f"{_game_path(game_id)}/rematch", Game.from_json, repeatable=True)

    def rematch_state(self, game_id: str) -> Rematch | None:
        """How the game's latest rematch stands, if one has been asked for."""
        return self._request("GET", f"{_game_path(game_id)}/rematch", _read_rematch)

    def events(self, game_id: str, *, after: int = 0) -> Page[Event]:
        """All the events past `after`, less what my seat may not see."""
        return self._to_the_end(f"{_game_path(game_id)}/events", Event, "events", after)

    def story(self, game_id: str, *, after: int = 0) -> Page[StoryLine]:
        """All the events past `after`, in sentences."""
        return self._to_the_end(f"{_game_path(game_id)}/story", StoryLine, "lines", after)

    def record(self, game_id: str) -> Page[Event]:
        """The whole log of a game that is over, with every card shown."""
        return self._request("GET", f"{_game_path(game_id)}/record", partial(read_page, Event, "events"))

    def review(self, game_id: str, *, wait: float = 300) -> Review:
        """My decisions in a game that is over. If it is not worked out within `wait` seconds, raises `NotReached`."""
        return self._request("GET", f"{_game_path(game_id)}/review", Review.from_json, ready_within=wait)

    def hint(self, game_id: str) -> Hint:
        """A good move for my turn, in an unrated game against the house alone."""
        return self._request("GET", f"{_game_path(game_id)}/hint", Hint.from_json)

    def say(self, game_id: str, text: str, *, idempotency_key: str | None = None) -> Message:
        """Say something to the other players. Give a key to make your own repeats safe as well."""
        path, headers = f"{_game_path(game_id)}/messages", keyed(idempotency_key)
        return self._request("POST", path, Message.from_json, body={"text": text}, headers=headers, repeatable=True)

    def messages(self, game_id: str, *, after: int = 0) -> Page[Message]:
        """All the talk past the message `after`, less that of players whom I have muted."""
        return self._to_the_end(f"{_game_path(game_id)}/messages", Message, "messages", after)

    def delete_message(self, game_id: str, message_id: int) -> None:
        self._request("DELETE", f"{_game_path(game_id)}/messages/{segment(str(message_id))}", dict)

    def share(self, game_id: str) -> str:
        """A link with which anyone can watch the game. It is the same until one of its players ends it."""
        return self._request("POST", f"{_game_path(game_id)}/share", lambda raw: str(raw["url"]), repeatable=True)

    def end_share(self, game_id: str) -> None:
        """End the game's link for good. Sent once: a repeat could end a newer one."""
        self._request("DELETE", f"{_game_path(game_id)}/share", dict)

    def shared_game(self, link: str, *, after: int | None = None, wait: int = 0) -> Game:
        """Like `game`, by a watch link or its token. It is always this client's server that is asked."""
        query = given(after=after, wait=wait or None)
        return self._request("GET", _shared_path(link), Game.from_json, query=query, wait=wait)

    def shared_events(self, link: str, *, after: int = 0) -> Page[Event]:
        """All the events past `after`, with only what everyone sees."""
        return self._to_the_end(f"{_shared_path(link)}/events", Event, "events", after)

    def shared_story(self, link: str, *, after: int = 0) -> Page[StoryLine]:
        return self._to_the_end(f"{_shared_path(link)}/story", StoryLine, "lines", after)

    def shared_record(self, link: str) -> Page[Event]:
        return self._request("GET", f"{_shared_path(link)}/record", partial(read_page, Event, "events"))

    def rules(self, preset: str | None = None) -> Rulebook:
        return self._request("GET", "/rules", Rulebook.from_json, query=given(preset=preset))

    def game_rules(self, game_id: str) -> Rulebook:
        return self._request("GET", f"{_game_path(game_id)}/rules", Rulebook.from_json)

    def _to_the_end(self, path: str, kind: type[Item], key: str, after: int) -> Page[Item]:
        read = partial(read_page, kind, key)
        page = self._request("GET", path, read, query={"after": after})
        items = list(page)
        while page.next is not None:
            page = self._request("GET", path, read, query={"after": page.next})
            items += page
        return Page(tuple(items), None, {**page.raw, key: [item.raw for item in items]})


def _read_rematch(raw: Json) -> Rematch | None:
    return None if raw["rematch"] is None else Rematch.from_json(raw["rematch"])


def _invite_path(link: str) -> str:
    # With no token at all, the path would be another route's.
    return f"/invites/{segment(split_link(link)[1] or '-')}"


def _shared_path(link: str) -> str:
    return f"/shared/{segment(split_link(link, 'watch')[1] or '-')}"


def _game_path(game_id: str) -> str:
    return f"/games/{segment(game_id)}"
