"""Duplicate deals: a group is the same decks played in each of the six ways to seat three bots."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from random import Random

from parcellus_client.answer import Json

GROUP_SIZE = 6
_CARDS = [rank + suit for suit in "CDHS" for rank in ("9", "10", "J", "Q", "K", "A")]
_HAND = 6
_MOST_DECKS = 200


@dataclass(frozen=True)
class Fixture:
    """One game. `entrants` says, by seat, which of the three bots sits there."""

    group: int
    entrants: tuple[int, ...]
    setup: Json


def decks_needed(target: int) -> int:
    """Even the leanest deals bring one of three seats 4 points nearer. The rest is for a shared lead."""
    return min(target // 4 + 8, _MOST_DECKS)


def fixtures(seed: int, groups: int, deals: int, creator: int) -> Iterator[Fixture]:
    for group in range(groups):
        yield from group_fixtures(seed, group, deals, creator)


def group_fixtures(seed: int, group: int, deals: int, creator: int) -> Iterator[Fixture]:
    """The server gives seat 0 to a game's `creator`, so the cards and the dealer move round instead."""
    chance = Random(f"{seed}/{group}")
    dealer = chance.randrange(3)
    decks = [chance.sample(_CARDS, len(_CARDS)) for _ in range(deals)]
    for order in permutations(range(3)):
        shift = order.index(creator)
        turned = [deck[_HAND * shift : 3 * _HAND] + deck[: _HAND * shift] + deck[3 * _HAND :] for deck in decks]
        yield Fixture(group, order[shift:] + order[:shift], {"first_dealer": (dealer - shift) % 3, "decks": turned})
