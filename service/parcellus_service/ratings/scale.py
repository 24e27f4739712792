"""What one result does to three ratings. After a change to any figure here, stored ratings need a `rebuild`."""

from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from parcellus_engine.bots import PREFIX


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def deviation(self) -> int:
        return round(self.sigma)

    @property
    def provisional(self) -> bool:
        return self.deviation > SURE_ENOUGH


START = Skill(1500, 250)
SURE_ENOUGH = 125
# From `python -m benchmarks.house_ratings`.
HOUSE = {
    PREFIX + "easy": Skill(1182, 21),
    PREFIX + "medium": Skill(1500, 0),
    PREFIX + "hard": Skill(1668, 25),
    PREFIX + "master": Skill(1661, 14),
}
# Against the house alone, a game lifts a rating at most a share of the way to this far above the stronger bot's.
# Plackett-Luce by itself would let a run of wins against `easy` creep up without end.
MOST_ABOVE_HOUSE = 400
_SHARE_OF_THE_WAY = 0.25
_BETA = 100.0
# A settled player who is this far ahead of another comes ahead e times as often as behind. It is about Elo's scale.
POINTS: float = _BETA * 3**0.5
# openskill's own `gamma` slows the fall of sigma, which is meant for large fields. `tau` lets a rating follow a player
# who improves, and `limit_sigma` keeps a settled one from becoming provisional again.
_MODEL = PlackettLuce(*START, beta=_BETA, tau=6.0, gamma=lambda *_: 1.0, limit_sigma=True)


def rated(lines: Sequence[str], skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """By seat. Level seats get the mean of the orders in which they might have come."""
    seats = range(len(places))
    orders = [
        it for it in permutations(seats) if all(it[a] < it[b] for a in seats for b in seats if places[a] < places[b])
    ]
    outcomes = [
        _MODEL.rate([[_MODEL.rating(*it)] for it in skills], ranks=[1.0 + it for it in order]) for order in orders
    ]
    after = []
    for seat, line in enumerate(lines):
        mu, before = fmean(it[seat][0].mu for it in outcomes), skills[seat].mu
        others = [lines[other] for other in seats if other != seat]
        if all(it in HOUSE for it in others):
            ceiling = max(HOUSE[it].mu for it in others) + MOST_ABOVE_HOUSE
            mu = min(mu, before + _SHARE_OF_THE_WAY * max(ceiling - before, 0))
        # A shared place could otherwise cost a winner, or pay someone for resigning.
        if places[seat] == min(places):
            mu = max(mu, before)
        if places[seat] == max(places):
            mu = min(mu, before)
        after.append(HOUSE.get(line) or Skill(mu, fmean(it[seat][0].sigma for it in outcomes)))
    return after
