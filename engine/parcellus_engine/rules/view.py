"""What one seat may know of a game. Built from a list of what may be shown, never by removing secrets."""

from dataclasses import dataclass
from itertools import combinations

from .actions import Accept, Action, Decline, Give, Pass, Play
from .cards import Cards, worth
from .options import Rules
from .parcel import fitting, next_to_move, taker
from .state import GIFT_SIZE, SEATS, Deal, Direction, Game, Phase, receiver


@dataclass(frozen=True, slots=True)
class DealView:
    number: int
    dealer: int
    phase: Phase
    reserve: int
    parcel: Cards
    worth: int
    top_by: int | None
    passed: tuple[int, ...]
    gives_to: Direction
    seen: Cards


@dataclass(frozen=True, slots=True)
class View:
    """Each tuple of three goes by seat. `seat` is None for an onlooker."""

    rules: Rules
    seat: int | None
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    deal: DealView | None = None
    cards_held: tuple[int, ...] = (0, 0, 0)
    taken: tuple[tuple[int, ...], ...] = ((), (), ())
    hand: Cards = ()
    gave: Cards = ()
    received: Cards = ()


def view(game: Game, seat: int | None) -> View:
    to_act = tuple(other for other in SEATS if game.turns[other] is not None)
    deal = game.deal
    if deal is None:
        return View(game.rules, seat, to_act, game.scores)
    public = DealView(
        deal.number,
        deal.dealer,
        deal.phase,
        len(deal.reserve),
        deal.parcel,
        worth(deal.parcel),
        deal.top_by,
        deal.passed,
        deal.gives_to,
        deal.seen,
    )
    own = () if seat is None else (deal.hands[seat], deal.gifts[seat], _received(deal, seat))
    return View(game.rules, seat, to_act, game.scores, public, tuple(map(len, deal.hands)), deal.taken, *own)


def _received(deal: Deal, seat: int) -> Cards:
    if deal.phase == "giving":
        return ()
    return next(deal.gifts[giver] for giver in SEATS if receiver(giver, deal.gives_to) == seat)


def playable(seen: View) -> Cards:
    """The cards in hand that fit the parcel as it lies."""
    if seen.deal is None or not seen.deal.parcel:
        return ()
    return fitting(seen.rules, seen.deal.parcel[-1], seen.hand)


def legal_actions(seen: View) -> tuple[Action, ...]:
    if seen.seat not in seen.to_act:
        return ()
    if seen.deal is None:
        return Accept(), Decline()
    if seen.deal.phase == "giving":
        return tuple(map(Give, combinations(seen.hand, GIFT_SIZE)))
    return *map(Play, playable(seen)), Pass()


def pass_takes(seen: View) -> bool:
    """Whether passing now takes the parcel for this seat."""
    if seen.seat is None or seen.seat not in seen.to_act or seen.deal is None or not seen.deal.parcel:
        return False
    passed = (*seen.deal.passed, seen.seat)
    last = next_to_move(seen.seat, seen.cards_held, passed) is None
    return last and taker(seen.rules, seen.deal.top_by, passed) == seen.seat
