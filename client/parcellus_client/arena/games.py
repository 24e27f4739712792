"""Playing the fixtures on a server. Threads wait on it, while the bots are only called from the caller's thread."""

import threading
import uuid
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from parcellus_client.answer import Json
from parcellus_client.arena.entrants import Account, Entrant
from parcellus_client.arena.figures import Result
from parcellus_client.arena.outcome import ArenaStopped as ArenaStopped
from parcellus_client.arena.outcome import Played, Unfinished, failure, record_of, result_of
from parcellus_client.arena.schedule import Fixture
from parcellus_client.client import Client
from parcellus_client.errors import ParcellusError, Refused
from parcellus_client.game import Action, Game
from parcellus_client.kit.asking import BotFault, ask
from parcellus_client.kit.retry import Patience, Tell
from parcellus_client.kit.server_events import ServerEvents

AT_ONCE = 6
# Short, since an arena that is stopped waits for its polls.
POLL = 1
LONGEST_OUTAGE = 30


@dataclass(frozen=True)
class Venue:
    url: str
    entrants: Sequence[Entrant]
    accounts: Sequence[Account]
    preset: str | None
    rules: Json | None
    keep_records: bool


@dataclass
class Match:
    """One fixture under way. Each step returns the view of a bot that must move, or of the game's end."""

    venue: Venue
    fixture: Fixture
    patiently: Patience
    stopped: threading.Event
    clients: dict[int, Client] = field(default_factory=dict)
    events: Sequence[Json] = ()
    seats_events: dict[int, ServerEvents] = field(default_factory=dict)
    number: int = 1
    chosen: dict[int, set[int]] = field(default_factory=dict)

    def begin(self) -> Game:
        venue = self.venue
        accounts = [venue.accounts[entrant] for entrant in self.fixture.entrants]
        self.clients = {seat: Client(venue.url, it.token) for seat, it in enumerate(accounts) if it.token}
        self.seats_events = {seat: ServerEvents(client, self.patiently) for seat, client in self.clients.items()}
        create = partial(
            self.clients[0].create_game,
            [account.name for account in accounts[1:]],
            preset=venue.preset,
            rules=venue.rules,
            setup=self.fixture.setup,
            idempotency_key=uuid.uuid4().hex,
        )
        return self._follow(self.patiently(create))

    def move(self, game: Game, action: Action) -> Game:
        try:
            after = self.patiently(partial(self.clients[_seat(game)].act, game.id, action))
        except Refused as refusal:
            if refusal.status == 422:
                raise self.fault(BotFault.refused(game, refusal)) from refusal
            raise
        if after.you:
            self.chosen.setdefault(after.you.seat, set()).add(after.you.last_move)
        return self._follow(after)

    def entrant(self, game: Game) -> Entrant:
        return self.venue.entrants[self.fixture.entrants[_seat(game)]]

    def fault(self, fault: BotFault) -> ArenaStopped:
        return failure(self.entrant(fault.game).name, fault.lines(), Unfinished(self.number, self._so_far(fault.game)))

    def result(self, game: Game) -> Result:
        return result_of(self.fixture, game)

    def record(self, game: Game) -> dict[str, Any]:
        return record_of(
            self.fixture, [entrant.name for entrant in self.venue.entrants], game, self.events, self.chosen
        )

    def played(self, game: Game) -> Played:
        return Played(self.result(game), self.record(game) if self.venue.keep_records else None)

    def with_events(self, game: Game) -> Game:
        return self.seats_events[_seat(game)].attach(game)

    def close(self) -> None:
        for client in self.clients.values():
            client.close()

    def _so_far(self, game: Game) -> Json | None:
        """The record up to this view. A server shows every card only once the game is over, so the bots resign."""
        for client in self.clients.values():
            with suppress(ParcellusError):
                client.resign(game.id)
        try:
            self.events = self.clients[0].record(game.id).raw["events"][: game.seq]
        except ParcellusError:
            return None
        return self.record(game)

    def _follow(self, game: Game) -> Game:
        while not (game.turn or game.is_over or self.stopped.is_set()):
            if ours := [seat for seat in game.to_act if seat in self.clients]:
                game = self.patiently(partial(self.clients[ours[0]].game, game.id))
            else:
                game = self.patiently(partial(self.clients[0].game, game.id, after=game.seq, wait=POLL))
        if game.is_over and self.venue.keep_records:
            self.events = self.patiently(partial(self.clients[0].record, game.id)).raw["events"]
        return game


def play(venue: Venue, fixtures: Iterable[Fixture], tell: Tell) -> Generator[tuple[Match, Game], None, None]:
    """Each game as it ends. Raises `ArenaStopped` when a bot fails."""
    stopped = threading.Event()

    def sleep(seconds: float) -> None:
        if stopped.wait(seconds):
            raise CancelledError

    patiently = Patience(tell, sleep, LONGEST_OUTAGE)
    matches = (Match(venue, fixture, patiently, stopped, number=number) for number, fixture in enumerate(fixtures, 1))
    pool = ThreadPoolExecutor(AT_ONCE)
    steps: dict[Future[Game], Match] = {}
    try:
        while True:
            steps |= {pool.submit(match.begin): match for match in islice(matches, AT_ONCE - len(steps))}
            if not steps:
                return
            for step in wait(steps, return_when=FIRST_COMPLETED).done:
                match, game = steps[step], step.result()
                if game.is_over:
                    match.close()
                    yield match, game
                elif (bot := match.entrant(game).bot) is not None:
                    try:
                        steps[pool.submit(match.move, game, ask(bot, match.with_events(game)))] = match
                    except BotFault as fault:
                        raise match.fault(fault) from fault
                del steps[step]
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
        for match in steps.values():
            match.close()


def _seat(game: Game) -> int:
    return game.you.seat if game.you else 0
