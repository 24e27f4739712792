"""Playing a group of games with no server. What happens in it depends on nothing that was played before."""

import hashlib
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from parcellus_client import engine
from parcellus_client.answer import Json
from parcellus_client.arena.entrants import is_house
from parcellus_client.arena.outcome import ArenaStopped, Played, failure, record_of, result_of
from parcellus_client.arena.schedule import GROUP_SIZE, Fixture, decks_needed, group_fixtures
from parcellus_client.arena.turns import house_bot, take_turn
from parcellus_client.kit.asking import Bot, BotFault
from parcellus_client.kit.loading import BotNotLoaded, load_bot, split_spec
from parcellus_client.kit.simulated import game_of

# Told which bot runs next, with the game's number and its `seq`.
Note = Callable[[int, int, int], None]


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
    # Seated as on a server, where a file must start the game, so that a seed gives the same hands here and there.
    creator = next((entrant for entrant, bot in enumerate(bots) if not isinstance(bot, str)), 0)
    fixtures = group_fixtures(plan.seed, group, decks_needed(plan.rules["target"]), creator)
    for number, fixture in enumerate(fixtures, group * GROUP_SIZE + 1):
        yield _play(plan, bots, fixture, number, note)


def _fresh_bots(plan: Plan, group: int, note: Note) -> list[Bot | str]:
    """Loaded again for each group, or what a bot remembers would depend on which groups its process had got."""
    # The loader keeps each copy, and a long run would fill the memory with them.
    for name in [name for name in sys.modules if name.startswith("parcellus_bot_")]:
        del sys.modules[name]
    bots: list[Bot | str] = []
    for entrant, bot in enumerate(plan.bots):
        note(entrant, group * GROUP_SIZE + 1, 0)
        random.seed(f"{plan.seed}/{group}/bot {entrant}")
        try:
            bots.append(bot if isinstance(bot, str) else bot.load())
        except BotNotLoaded as error:
            raise ArenaStopped(str(error)) from error
    return bots


def _play(plan: Plan, bots: Sequence[Bot | str], fixture: Fixture, number: int, note: Note) -> Played:
    # A bot sees the id, so it must not spell out the seed of the decks.
    game_id = "local-" + hashlib.sha256(f"{plan.seed}/{number}".encode()).hexdigest()[:12]
    sim = engine.new_game(None, plan.rules, fixture.setup, f"{plan.seed}/{fixture.group}/more", game_id)
    while sim.winner is None:
        seat = sim.to_act[0]
        entrant = fixture.entrants[seat]
        note(entrant, number, sim.game.seq)
        try:
            _, sim = take_turn(bots[entrant], sim, seat, game_id)
        except BotFault as fault:
            raise failure(plan.names[entrant], fault) from fault
    game = game_of(sim, 0)
    record = record_of(fixture, plan.names, game, sim.record()) if plan.keep_records else None
    return Played(result_of(fixture, game), record)
