"""Which house bot to give an empty seat to."""

from collections.abc import Mapping
from random import Random

LEVELS = ("house:easy", "house:medium", "house:hard", "house:master")
COSTLY = "house:hard"
# By nearness. An even game tells most about a bot, but one opponent alone would only show how it does against that one.
_WEIGHTS = (12.0, 4.0, 1.0, 0.5)
_COSTLY_SHARE = 0.25


def house_level(mine: float | None, ratings: Mapping[str, float], rng: Random, *, costly: bool) -> str:
    """`ratings` are by name. With no rating to go by, `medium` counts as nearest. `costly` allows `hard`."""
    if mine is None or not all(level in ratings for level in LEVELS):
        mine, ratings = 1, {level: rank for rank, level in enumerate(LEVELS)}
    distances = {level: abs(ratings[level] - mine) for level in LEVELS}
    weights = dict(zip(sorted(LEVELS, key=distances.__getitem__), _WEIGHTS, strict=True))
    weights[COSTLY] *= _COSTLY_SHARE if costly else 0
    return rng.choices(list(weights), list(weights.values()))[0]
