"""Where a player stands among the rated."""

from dataclasses import dataclass

from parcellus_client.answer import Answer


@dataclass(frozen=True, kw_only=True)
class Rating(Answer):
    """A row of a leaderboard. `deviation` says how unsure `rating` is."""

    name: str
    rating: float
    deviation: float
    games: int
    player: str | None = None
