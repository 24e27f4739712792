"""What a turn asks of a seat, and why its cards fit. Every channel, and every refusal of a move, draws on this."""

from dataclasses import dataclass

from .cards import COLOUR, RANKS, Card, Cards
from .parcel import ranks_that_fit
from .state import Direction, receiver
from .view import View, pass_takes, playable


@dataclass(frozen=True, slots=True)
class AcceptOrDecline:
    """The seat is invited."""


@dataclass(frozen=True, slots=True)
class GiveThree:
    hand: Cards
    receiver: int
    direction: Direction


@dataclass(frozen=True, slots=True)
class PlayOrPass:
    """A card fits if it has `colour` and one of `ranks`. `fits` has those in the hand."""

    top: Card
    colour: str
    ranks: tuple[str, ...]
    fits: Cards
    worth: int
    pass_takes: bool


Prompt = AcceptOrDecline | GiveThree | PlayOrPass


def prompt(seen: View) -> Prompt | None:
    """None unless the game waits for this seat."""
    deal = seen.deal
    if seen.seat is None or seen.seat not in seen.to_act:
        return None
    if deal is None:
        return AcceptOrDecline()
    if deal.phase == "giving":
        return GiveThree(seen.hand, receiver(seen.seat, deal.gives_to), deal.gives_to)
    top = deal.parcel[-1]
    ranks = tuple(RANKS[rank] for rank in ranks_that_fit(seen.rules, top))
    return PlayOrPass(top, COLOUR[top], ranks, playable(seen), deal.worth, pass_takes(seen))
