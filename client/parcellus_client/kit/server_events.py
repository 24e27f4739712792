"""Fetching a game's events from a server, only when a bot reads them, and each only once."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from parcellus_client.answer import Json
from parcellus_client.game import Game
from parcellus_client.kit.retry import Patience

if TYPE_CHECKING:
    from parcellus_client.client import Client


@dataclass
class ServerEvents:
    """One player's events, kept from turn to turn. With `patiently`, a fetch rides out a server that is down."""

    client: "Client"
    patiently: Patience | None = None
    _known: dict[str, list[Json]] = field(default_factory=dict, init=False, repr=False)

    def attach(self, game: Game) -> Game:
        """The same game, with `events` to read."""
        return game.with_events(partial(self._up_to, game.id, game.seq))

    def forget(self, game_id: str) -> None:
        self._known.pop(game_id, None)

    def _up_to(self, game_id: str, seq: int) -> Sequence[Json]:
        known = self._known.get(game_id, [])[:seq]
        # A restore gives a `seq` out twice. The last known event is fetched again, and its time shows if that happened.
        fresh = self._fetch(game_id, max(0, len(known) - 1))
        if known and fresh[:1] != known[-1:]:
            known, fresh = [], self._fetch(game_id, 0)
        self._known[game_id] = known[:-1] + fresh
        # Fresh copies, as a simulation gives, so that a bot's edits do not last. `deepcopy` is much slower.
        copies: list[Json] = pickle.loads(pickle.dumps(self._known[game_id][:seq]))
        return copies

    def _fetch(self, game_id: str, after: int) -> list[Json]:
        call = partial(self.client.events, game_id, after=after)
        return [event.raw for event in (self.patiently(call) if self.patiently else call())]


def with_server_events(game: Game, client: "Client") -> Game:
    """For one turn. A program that plays many keeps a `ServerEvents`, which fetches only what is new."""
    return ServerEvents(client).attach(game)
