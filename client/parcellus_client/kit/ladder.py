"""Keeping a bot in rated games with other bots.

A bot waits at one table at a time. One that is alone at its own moves to a fuller or an older one, so bots that start
together end up together. Its tables are read from the server at each step, and so a restart goes on where it was.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import inf
from random import Random
from typing import TYPE_CHECKING

from parcellus_client.errors import NotReached, ParcellusError, Refused
from parcellus_client.game import Game
from parcellus_client.kit.hold_ups import HoldUps
from parcellus_client.kit.house_choice import COSTLY, LEVELS, house_level
from parcellus_client.kit.ladder_terms import Ladder, check_admitted, is_ladder_game
from parcellus_client.kit.retry import LONGEST_RETRY_AFTER, Tell
from parcellus_client.names import marked

if TYPE_CHECKING:
    from parcellus_client.client import Client

# The pause between steps grows while nothing changes.
SOONEST, LATEST = 0.25, 10.0
AFTER_REFUSAL = 30.0
LOBBY_PAGES = 3
# Games that others hold up fill no place, up to this many.
MOST_HELD_UP = 30
# Someone else was quicker.
_RACES = ("no_open_seat", "already_seated", "game_started", "game_over", "not_found", "not_seated")


@dataclass
class Climber:
    """The runner calls `step` with the player's unfinished games whenever `due_at` has come."""

    ladder: Ladder
    client: "Client"
    tell: Tell
    rng: Random = field(default_factory=Random)
    due_at: float = -inf
    # All the games that were asked for have begun, and no table is left waiting.
    done: bool = False
    # Tables that it has left and told of, for the runner to take away.
    left: set[str] = field(default_factory=set)
    # Set by the runner while the bot cannot move, when a new game would only cost it rating and the others time.
    failing: bool = False
    _name: str = ""
    _hold_ups: HoldUps = field(default_factory=HoldUps)
    # The games that were running at the last step, and the table at which the bot then waited or sat down.
    _running: set[str] | None = None
    _table: str | None = None
    _begun: int = 0
    _rests_until: float = -inf
    # Not for each table, or a host could keep the bot for ever by calling one off after another.
    _seeking_since: float | None = None
    _changed_at: float = -inf
    _complaint: str = ""

    def begin(self, now: float) -> None:
        """Raises `NoLadder`."""
        me = self.client.me()
        check_admitted(self.client, me)
        self._name, self._changed_at = me.name, now
        # The pace holds across a restart.
        if made := [game.created_at for game in self.client.games(limit=10) if _has_begun(game) and game.created_at]:
            self._rests_until = now + self.ladder.pace - max(0.0, (datetime.now(UTC) - max(made)).total_seconds())

    def step(self, games: Sequence[Game], now: float) -> None:
        """No call is waited out here: a limit on new games may lift only when the running ones are played."""
        try:
            self._step(list(filter(self._manages, games)), now)
        except (NotReached, Refused) as error:
            if isinstance(error, Refused) and error.status == 401:
                raise
            if not (isinstance(error, Refused) and error.code in _RACES):
                self._back_off(error, now)
                return
        self.due_at = now + min(max((now - self._changed_at) / 2, SOONEST), LATEST)
        if now < self._rests_until < self.due_at:
            self.due_at = self._rests_until

    def stop(self) -> None:
        """Leaves no table waiting, if the server can be reached, and says what is left."""
        try:
            for table in filter(self._manages, list(self.client.all_games("waiting"))):
                with suppress(Refused):
                    self._leave(table)
            left = [game for game in self.client.all_games("playing") if game.rated and not _has_resigned(game)]
        except ParcellusError as error:
            self.tell(f"{error} A ladder table may be left waiting. The next run takes it up.")
            return
        if left:
            self.tell(
                f"Rated games still running: {len(left)}. Their clocks run, and a seat that ends with the stand-in "
                "comes last. To finish them and start no more, run the bot with --until-done."
            )

    def _manages(self, game: Game) -> bool:
        # A host may invite anyone after the bot has sat down.
        return game.id == self._table or is_ladder_game(game)

    def _step(self, games: list[Game], now: float) -> None:
        running = [game for game in games if game.status == "playing"]
        waiting = sorted((game for game in games if game.status == "waiting"), key=_rank)
        self._count_begun(running, waiting, now)
        moving = self._hold_ups.moving(running, now)
        enough = self.ladder.games is not None and self._begun >= self.ladder.games
        wanted = not enough and len(moving) < self.ladder.at_once and len(running) - len(moving) < MOST_HELD_UP
        wanted = wanted and not self.failing
        for spare in waiting[1 if wanted else 0 :]:
            self._leave(spare)
        self.done = enough and not waiting
        if not wanted or (not waiting and now < self._rests_until):
            self._seeking_since = None
            return
        if self._seeking_since is None:
            self._seeking_since = self._changed_at = now
        waited = now - self._seeking_since
        if not waiting:
            self._sit_down(min(self._tables(now), key=_rank, default=None), now)
        elif _is_mine(waiting[0]):
            self._host(waiting[0], running, waited, now)
        elif waited >= self.ladder.guest_waits or not is_ladder_game(waiting[0]):
            self._hold_ups.shun(waiting[0].seats[0].player, now)
            self._seeking_since = None
            self._leave(waiting[0])
        elif self._hold_ups.shuns(waiting[0], now):
            self._leave(waiting[0])

    def _count_begun(self, running: list[Game], waiting: list[Game], now: float) -> None:
        ids = {game.id for game in running}
        begun = set() if self._running is None else ids - self._running
        # A quick game can be over between two steps.
        if self._table and self._table not in ids | {game.id for game in waiting}:
            try:
                begun |= {self._table} if _has_begun(self.client.game(self._table)) else set()
            except Refused as refusal:
                if refusal.code != "not_found":
                    raise
        table = waiting[0].id if waiting else None
        if (ids, table) != (self._running, self._table):
            self._changed_at = now
        self._running, self._table = ids, table
        if begun:
            self._begun += len(begun)
            self._rests_until, self._seeking_since, self._complaint = now + self.ladder.pace, None, ""

    def _host(self, table: Game, running: list[Game], waited: float, now: float) -> None:
        if self._hold_ups.shuns(table, now):
            # A guest cannot be sent away, and would only follow to the next open table.
            self._leave(table)
            self._open(self._house(2, running), now)
        elif _taken(table) == 1 and (better := [it for it in self._tables(now) if _rank(it) < _rank(table)]):
            self._leave(table)
            self._sit_down(min(better, key=_rank), now)
        elif waited >= self.ladder.host_waits:
            empty = [seat.seat for seat in table.seats if seat.open]
            for seat, level in zip(empty, self._house(len(empty), [*running, table]), strict=True):
                self.client.fill(table.id, level, seat=seat)
                self.tell(f"Game {table.id}: gave an empty seat to {level}.")
            self._changed_at = now

    def _sit_down(self, table: Game | None, now: float) -> None:
        if table is None:
            self._open(["open", "open"], now)
            return
        self._table, self._changed_at = table.id, now
        try:
            self.client.join(table.id)
        except Refused as refusal:
            if refusal.status not in (403, 409) or refusal.code in _RACES:
                raise
            # Such as a table that the bot has left too often. It must not hide the others.
            self._hold_ups.shun(table.seats[0].player, now)
        else:
            self.tell(f"Game {table.id}: joined the table of {marked(str(table.seats[0].name))}.")

    def _open(self, opponents: list[str], now: float) -> None:
        rules, seconds = {"target": self.ladder.target}, self.ladder.turn_seconds
        table = self.client.create_game(opponents, rules=rules, turn_seconds=seconds, rated=True)
        self._table, self._changed_at = table.id, now
        self.tell(f"Game {table.id}: {'opened a table' if table.status == 'waiting' else 'began against the house'}.")

    def _leave(self, table: Game) -> None:
        if _is_mine(table):
            self.client.call_off(table.id)
            self.tell(f"Game {table.id}: called the table off.")
        else:
            self.client.stand(table.id)
            self.tell(f"Game {table.id}: gave up the seat.")
        self.left.add(table.id)

    def _tables(self, now: float) -> Iterator[Game]:
        """Others' tables that the bot would join, from the first page that has any."""
        cursor = None
        for _ in range(LOBBY_PAGES):
            page = self.client.lobby(ladder=True, limit=100, cursor=cursor)
            others = (game for game in page if all(seat.name != self._name for seat in game.seats))
            found = [game for game in others if self.ladder.suits(game) and not self._hold_ups.shuns(game, now)]
            yield from found
            if found or (cursor := page.next) is None:
                return

    def _house(self, seats: int, games: list[Game]) -> list[str]:
        """`hard` gets one seat at most in all the bot's games."""
        ratings = {row.name: row.rating for row in self.client.leaderboard("bot")}
        for name in {self._name, *LEVELS} - ratings.keys():
            with suppress(Refused):
                ratings[name] = self.client.rating(name).rating
        known = {name: rating for name, rating in ratings.items() if rating is not None}
        seated, levels = [seat.name for game in games for seat in game.seats], list[str]()
        for _ in range(seats):
            levels.append(house_level(known.get(self._name), known, self.rng, costly=COSTLY not in seated + levels))
        return levels

    def _back_off(self, error: NotReached | Refused, now: float) -> None:
        pause = (error.retry_after or AFTER_REFUSAL) if isinstance(error, Refused) else LATEST
        self.due_at = now + min(pause, LONGEST_RETRY_AFTER)
        if str(error) != self._complaint:
            self.tell(f"{error} The ladder tries again later, and the running games go on.")
        self._complaint = str(error)


def _rank(table: Game) -> tuple[int, datetime | None, str]:
    """The order in which every bot prefers tables: those with most players, and then the oldest."""
    return -sum(seat.player is not None for seat in table.seats), table.created_at, table.id


def _taken(table: Game) -> int:
    return sum(seat.accepted for seat in table.seats)


def _is_mine(table: Game) -> bool:
    return table.you is not None and table.you.seat == 0


def _has_begun(game: Game) -> bool:
    return game.rated and game.you is not None and game.status in ("playing", "finished")


def _has_resigned(game: Game) -> bool:
    return game.my_seat is not None and game.my_seat.resigned
