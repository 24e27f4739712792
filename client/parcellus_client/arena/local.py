"""Playing a group of games with no server. What happens in it depends on nothing that was played before."""

import hashlib
import json
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self

from parcellus_client import engine
from parcellus_client.answer import Json
from parcellus_client.arena.entrants import is_house
from parcellus_client.arena.outcome import ArenaStopped, Played, Unfinished, failure, record_of, result_of
from parcellus_client.arena.schedule import GROUP_SIZE, Fixture, decks_needed, group_fixtures
from parcellus_client.arena.turns import house_bot, take_turn
from parcellus_client.game import Action
from parcellus_client.kit.asking import Bot, BotFault
from parcellus_client.kit.loading import BotNotLoaded, load_bot, split_spec
from parcellus_client.kit.simulated import game_of

if TYPE_CHECKING:
    from parcellus_client.engine import Simulation

# Told which bot runs next, with the game's number, its `seq`, and its moves so far for `game_after`.
Note = Callable[[int, int, int, bytes], None]


@dataclass(frozen=True)
class BotFile:
    """`source` is the file as it was when the arena began."""

    path: Path
    function: str
    source: bytes

    @classmethod
    def at(cls, spec: str) -> Self:
        path, function = split_spec(spec)
        try:
            return cls(path.resolve(), function, path.read_bytes())
        except (OSError, ValueError) as error:
            raise BotNotLoaded(spec, getattr(error, "strerror", None) or str(error)) from error

    def load(self) -> Bot:
        spec = f"{self.path}:{self.function}"
        if self.at(spec) != self:
            raise BotNotLoaded(str(self.path), "it has changed since the arena began")
        return load_bot(spec)


@dataclass(frozen=True)
class Plan:
    """All that a process needs to play any group. `names` and `bots` go by entrant; a house bot is its name."""

    names: Sequence[str]
    bots: Sequence[BotFile | str]
    rules: Json
    seed: int
    keep_records: bool


def find_bots(specs: Sequence[str]) -> list[BotFile | str]:
    """Raises `BotNotLoaded` or `EngineMissing`."""
    return [house_bot(spec) if is_house(spec) else BotFile.at(spec) for spec in specs]


def play_group(plan: Plan, group: int, note: Note) -> Iterator[Played]:
    """Raises `ArenaStopped` when a bot fails."""
    bots = _fresh_bots(plan, group, note)
    for number, fixture in _fixtures(plan, group).items():
        yield _play(_Table.dealt(plan, fixture, number), bots, note)


def game_after(plan: Plan, number: int, seq: int, moves: bytes) -> Unfinished:
    """A game whose process has ended, from what it last noted."""
    table = _Table.dealt(plan, _fixtures(plan, (number - 1) // GROUP_SIZE)[number], number)
    with suppress(ValueError):  # It may have ended while it wrote them.
        for action in map(json.loads, moves.splitlines()):
            table.moved(action, engine.after_move(table.sim, table.seat, action))
    return Unfinished(number, table.record(table.seat) if table.sim.game.seq == seq else None)


def _fixtures(plan: Plan, group: int) -> dict[int, Fixture]:
    """By the game's number."""
    # Seated as on a server, where a file must start the game, so that a seed gives the same hands here and there.
    creator = next((entrant for entrant, bot in enumerate(plan.bots) if not isinstance(bot, str)), 0)
    fixtures = group_fixtures(plan.seed, group, decks_needed(plan.rules["target"]), creator)
    return dict(enumerate(fixtures, group * GROUP_SIZE + 1))


def _fresh_bots(plan: Plan, group: int, note: Note) -> list[Bot | str]:
    """Loaded again for each group, or what a bot remembers would depend on which groups its process had got."""
    # The loader keeps each copy, and a long run would fill the memory with them.
    for name in [name for name in sys.modules if name.startswith("parcellus_bot_")]:
        del sys.modules[name]
    bots: list[Bot | str] = []
    for entrant, bot in enumerate(plan.bots):
        note(entrant, group * GROUP_SIZE + 1, 0, b"")
        random.seed(f"{plan.seed}/{group}/bot {entrant}")
        try:
            bots.append(bot if isinstance(bot, str) else bot.load())
        except BotNotLoaded as error:
            raise ArenaStopped(str(error)) from error
    return bots


@dataclass
class _Table:
    """A game under way. `moves` has a line of JSON for each action that a bot chose, and `chosen` its `seq` by seat."""

    plan: Plan
    fixture: Fixture
    number: int
    id: str
    sim: "Simulation"
    moves: bytes = b""
    chosen: dict[int, set[int]] = field(default_factory=dict)

    @classmethod
    def dealt(cls, plan: Plan, fixture: Fixture, number: int) -> Self:
        # A bot sees the id, so it must not spell out the seed of the decks.
        game_id = "local-" + hashlib.sha256(f"{plan.seed}/{number}".encode()).hexdigest()[:12]
        sim = engine.new_game(None, plan.rules, fixture.setup, f"{plan.seed}/{fixture.group}/more", game_id)
        return cls(plan, fixture, number, game_id, sim)

    @property
    def seat(self) -> int:
        return self.sim.to_act[0]

    def moved(self, action: Action | Json, after: "Simulation") -> None:
        self.chosen.setdefault(self.seat, set()).add(self.sim.game.seq + 1)
        self.moves += json.dumps(action.to_json() if isinstance(action, Action) else action).encode() + b"\n"
        self.sim = after

    def record(self, seat: int) -> Json:
        return record_of(self.fixture, self.plan.names, game_of(self.sim, seat), self.sim.record(), self.chosen)


def _play(table: _Table, bots: Sequence[Bot | str], note: Note) -> Played:
    while table.sim.winner is None:
        seat = table.seat
        entrant = table.fixture.entrants[seat]
        note(entrant, table.number, table.sim.game.seq, table.moves)
        try:
            table.moved(*take_turn(bots[entrant], table.sim, seat, table.id))
        except BotFault as fault:
            unfinished = Unfinished(table.number, table.record(seat))
            raise failure(table.plan.names[entrant], fault.lines(), unfinished) from fault
    return Played(result_of(table.fixture, game_of(table.sim, 0)), table.record(0) if table.plan.keep_records else None)
