"""How a game of the arena ends, on a server or here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from parcellus_client.answer import Json
from parcellus_client.arena.figures import Result
from parcellus_client.arena.schedule import Fixture
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game
from parcellus_client.story import MOVE_EVENTS


@dataclass(frozen=True)
class Unfinished:
    """The game in which a bot failed, counted from 1. `record` is its line for a file, if it could be had."""

    number: int
    record: Json | None


class ArenaStopped(ParcellusError):
    """The figures would be wrong if the arena went on. The message has several lines."""

    unfinished: Unfinished | None = None


@dataclass(frozen=True)
class Played:
    """`record` is the game's line for `--save`, less the seed. It is None if no records are kept."""

    result: Result
    record: Json | None


def failure(name: str, lines: Sequence[str], unfinished: Unfinished | None) -> ArenaStopped:
    stopped = ArenaStopped("\n".join([f"{name} failed.", *lines]))
    stopped.unfinished = unfinished
    return stopped


def result_of(fixture: Fixture, game: Game) -> Result:
    if game.winner is None:
        raise ArenaStopped(f"Game {game.id} was abandoned.")
    entrants = fixture.entrants
    scores = tuple(game.seats[entrants.index(entrant)].score for entrant in range(len(entrants)))
    return Result(fixture.group, entrants[game.winner], scores)


def record_of(
    fixture: Fixture, names: Sequence[str], game: Game, events: Sequence[Json], chosen: Mapping[int, Collection[int]]
) -> dict[str, object]:
    """`names` go by bot, not by seat. A game that is not over waits for the seat whose view `game` is.

    `chosen` has, for each seat that may leave standing orders, the `seq` of the moves that its bot chose itself.
    """
    moves = enumerate(_moves(events), 1)
    return {
        "id": game.id,
        "group": fixture.group,
        "bots": [names[entrant] for entrant in fixture.entrants],
        "rules": game.rules,
        "setup": fixture.setup,
        "winner": game.winner,
        "scores": [seat.score for seat in game.seats],
        **({"waits_for": game.you.seat} if game.you and not game.is_over else {}),
        "by_order": [step for step, it in moves if it["seat"] in chosen and it["seq"] not in chosen[it["seat"]]],
        "events": events,
    }


def next_step(record: Json) -> int:
    """The number that a replay gives to the move that an unfinished game waits for."""
    return len(_moves(record["events"])) + 1


def _moves(events: Sequence[Json]) -> list[Json]:
    return [event for event in events if event["type"] in MOVE_EVENTS]
