"""Standing orders, carried out as a server does: at once, within the move that gives the seat its turn."""

from typing import NamedTuple

from ..rules.actions import Action, Play
from ..rules.cards import Cards
from ..rules.course import Outcome, Shuffle, act
from ..rules.events import ParcelTaken
from ..rules.illegal import illegal
from ..rules.orders import ordered
from ..rules.state import SEATS
from ..rules.view import view


class Order(NamedTuple):
    cards: Cards
    takes: bool


Orders = tuple[Order | None, ...]
NO_ORDERS: Orders = (None, None, None)


def check_order(order: Order, hand: Cards, action: Action) -> None:
    if missing := [card for card in order.cards if card not in hand or Play(card) == action]:
        raise illegal("card_not_held", f"then has {' '.join(missing)}, which this seat does not hold after the move")


def carry_out(outcome: Outcome, orders: Orders, shuffle: Shuffle) -> tuple[Outcome, Orders]:
    """The outcome with the moves that the orders make, and what is left of the orders."""
    while not any(isinstance(event, ParcelTaken) for event in outcome.events):
        game = outcome.game
        seat = next(seat for seat in SEATS if game.turns[seat] is not None)
        if (order := orders[seat]) is None:
            return outcome, tuple(map(_still_held, orders, game.dealt.hands))
        outcome = outcome.then(act(game, seat, ordered(view(game, seat), order.cards, order.takes), shuffle))
    return outcome, NO_ORDERS


def _still_held(order: Order | None, hand: Cards) -> Order | None:
    return order and Order(tuple(card for card in order.cards if card in hand), order.takes)
