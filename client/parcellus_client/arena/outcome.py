"""How a game of the arena ends, on a server or here."""

from collections.abc import Sequence
from dataclasses import dataclass

from parcellus_client.answer import Json
from parcellus_client.arena.figures import Result
from parcellus_client.arena.schedule import Fixture
from parcellus_client.errors import ParcellusError
from parcellus_client.game import Game
from parcellus_client.kit.asking import BotFault


class ArenaStopped(ParcellusError):
    """The figures would be wrong if the arena went on. The message has several lines."""


@dataclass(frozen=True)
class Played:
    """`record` is the game's line for `--save`, less the seed. It is None if no records are kept."""

    result: Result
    record: Json | None


def failure(name: str, fault: BotFault) -> ArenaStopped:
    return ArenaStopped("\n".join([f"{name} failed.", *fault.lines()]))


def result_of(fixture: Fixture, game: Game) -> Result:
    if game.winner is None:
        raise ArenaStopped(f"Game {game.id} was abandoned.")
    entrants = fixture.entrants
    scores = tuple(game.seats[entrants.index(entrant)].score for entrant in range(len(entrants)))
    return Result(fixture.group, entrants[game.winner], scores)


def record_of(fixture: Fixture, names: Sequence[str], game: Game, events: Sequence[Json]) -> dict[str, object]:
    """`names` go by bot, not by seat."""
    return {
        "id": game.id,
        "group": fixture.group,
        "bots": [names[entrant] for entrant in fixture.entrants],
        "rules": game.rules,
        "setup": fixture.setup,
        "winner": game.winner,
        "scores": [seat.score for seat in game.seats],
        "events": events,
    }
