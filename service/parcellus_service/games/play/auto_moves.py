"""Moves that need nobody's decision. They are made before anyone is told, in the transaction that led to them."""

from collections.abc import Sequence
from dataclasses import replace

from parcellus_engine.bots import INSTANT, stand_in
from parcellus_engine.rules.actions import Accept, Action, Pass, Play
from parcellus_engine.rules.cards import RANK, Cards, in_order
from parcellus_engine.rules.course import Outcome, act
from parcellus_engine.rules.events import ParcelTaken
from parcellus_engine.rules.orders import ordered
from parcellus_engine.rules.state import SEATS, Game
from parcellus_engine.rules.view import playable, view

from ..store.card_table import Chair
from .chance import CHANCE, shuffle


def auto_order(hand: Cards, action: Action) -> Cards:
    """The cards of `auto`, which goes with `take`: all that `action` leaves in the hand, from low to high."""
    return tuple(sorted(in_order(card for card in hand if Play(card) != action), key=RANK.__getitem__))


def make_auto_moves(outcome: Outcome, chairs: Sequence[Chair]) -> tuple[Outcome, list[Chair]]:
    """The chairs come back with their standing orders brought up to date."""
    step, events = outcome, list(outcome.events)
    settled = _orders_after(step, chairs)
    while move := _next_move(step.game, settled):
        step = act(step.game, *move, shuffle)
        events += step.events
        settled = _orders_after(step, settled)
    return Outcome(step.game, tuple(events)), settled


def _orders_after(step: Outcome, chairs: Sequence[Chair]) -> list[Chair]:
    after = list(chairs)
    for seat, chair in enumerate(chairs):
        if chair.order is not None:
            game = step.game
            ended = game.over or game.seats[seat].stand_in or any(isinstance(e, ParcelTaken) for e in step.events)
            hand = view(game, seat).hand
            if ended:
                after[seat] = chair.without_order()
            elif (order := tuple(card for card in chair.order if card in hand)) != chair.order:
                after[seat] = replace(chair, order=order)
    return after


def _next_move(game: Game, chairs: Sequence[Chair]) -> tuple[int, Action] | None:
    for seat in SEATS:
        if game.turns[seat] is not None and (action := _automatic(game, seat, chairs[seat])):
            return seat, action
    return None


def _automatic(game: Game, seat: int, chair: Chair) -> Action | None:
    if level := game.seats[seat].house:
        return INSTANT[level](view(game, seat), CHANCE) if level in INSTANT else None
    if game.seats[seat].stand_in:
        return stand_in(view(game, seat), CHANCE)
    if chair.player is None or chair.invited:
        return None
    if game.deal is None:
        return (
            Accept() if chair.player.auto_accept and not (game.rated or chair.hidden or chair.player.blocked) else None
        )
    if chair.order is not None:
        return ordered(view(game, seat), chair.order, chair.order_takes)
    if chair.player.auto_pass and game.deal.phase == "playing" and not playable(view(game, seat)):
        return Pass()
    return None
