"""What a bot asks of the ladder, and which tables meet that."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from parcellus_client.errors import ParcellusError, Refused
from parcellus_client.game import Game
from parcellus_client.names import marked
from parcellus_client.player import Player

if TYPE_CHECKING:
    from parcellus_client.client import Client

MOST_AT_ONCE = 10
SHORTEST_CLOCK, LONGEST_CLOCK = 60, 3600
LONGEST_WAIT = 86400
LOWEST_TARGET, HIGHEST_TARGET = 12, 60
# Any bot will sit down to a clock this long.
_BEARABLE_CLOCK = 600
# With a wait longer than the pace, a bot that is resting comes back in time to take the seat.
_BEYOND_PACE = 30
_STANDARD = {
    "climb": "any_higher",
    "bonus": "most_cards",
    "empty_hand": "leaves",
    "giving": "left",
    "finish": "at_once",
}


class NoLadder(ParcellusError):
    """This player, or this server, cannot play on the ladder."""


@dataclass(frozen=True, kw_only=True)
class Ladder:
    """Times are in seconds. `pace` is the least between new games, and `games` how many to start before stopping."""

    at_once: int = 3
    pace: float = 60
    house_after: float | None = None
    games: int | None = None
    turn_seconds: int = 300
    target: int = 30

    def __post_init__(self) -> None:
        for name, least, most in (
            ("at_once", 1, MOST_AT_ONCE),
            ("pace", 0, LONGEST_WAIT),
            ("turn_seconds", SHORTEST_CLOCK, LONGEST_CLOCK),
            ("target", LOWEST_TARGET, HIGHEST_TARGET),
        ):
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least} to {most}")
        if self.house_after is not None and not 0 <= self.house_after <= LONGEST_WAIT:
            raise ValueError(f"house_after must be from 0 to {LONGEST_WAIT}")
        if self.games is not None and self.games < 0:
            raise ValueError("games must be 0 or more")

    @property
    def host_waits(self) -> float:
        return self.pace + _BEYOND_PACE if self.house_after is None else self.house_after

    @property
    def guest_waits(self) -> float:
        """Long enough for a host with the same wait, or with the usual one, to call the house."""
        return max(self.host_waits, Ladder.pace + _BEYOND_PACE) + _BEYOND_PACE

    def suits(self, game: Game) -> bool:
        """Whether the bot would sit down on these terms. No seat may hang on an invitation or a link."""
        return (
            is_ladder_game(game)
            and all(seat.open or (seat.accepted and seat.kind in ("bot", "house")) for seat in game.seats)
            and self.turn_seconds <= (game.turn_seconds or 0) <= max(self.turn_seconds, _BEARABLE_CLOCK)
        )


def check_admitted(client: "Client", me: Player) -> None:
    """Raises `NoLadder`."""
    if me.kind != "bot":
        raise NoLadder(
            f"The ladder is for bots, and {marked(me.name)} is a person's account. "
            "Make one for the bot with: parcellus signup NAME --bot"
        )
    try:
        client.leaderboard("bot")
    except Refused as refusal:
        if refusal.status != 404:
            raise
        raise NoLadder(f"The server at {client.url} has no ratings, and so no ladder.") from refusal


def is_ladder_game(game: Game) -> bool:
    """Whether a run with any flags could have made it. The player's other games are played, but not managed."""
    options = dict(game.rules)
    return (
        game.rated
        and game.season is None
        and options.pop("target") <= HIGHEST_TARGET
        and _STANDARD.items() <= options.items()
        and 0 < (game.turn_seconds or 0) <= LONGEST_CLOCK
        and all(seat.accepted or seat.open for seat in game.seats)
    )
