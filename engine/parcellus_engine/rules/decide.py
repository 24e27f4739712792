"""Judging one action: the event that it makes, or why it is against the rules."""

from . import events as ev
from .actions import Accept, Action, Decline, Give, Pass, Play
from .cards import COLOUR
from .illegal import CardNotHeld, IllegalAction, NotThreeCards, NotYourTurn, WrongColour, WrongPhase, WrongRank
from .parcel import fitting, next_to_move
from .prompt import GiveThree, PlayOrPass, prompt
from .seating import decline
from .state import GIFT_SIZE, Game
from .view import View, view


def decide(game: Game, seat: int, action: Action) -> ev.Event:
    if game.turns[seat] is not None and (event := _event(game, seat, action)):
        return event
    raise _why_not(view(game, seat), action)


def _event(game: Game, seat: int, action: Action) -> ev.Event | None:
    deal = game.deal
    if deal is None:
        return ev.Accepted(seat) if action == Accept() else decline(game, seat) if action == Decline() else None
    hand, held = deal.hands[seat], [len(hand) for hand in deal.hands]
    match deal.phase, action:
        case "playing", Play(card) if card in fitting(game.rules, deal.parcel[-1], hand):
            held[seat] -= 1
            return ev.CardPlayed(seat, card, next_to_move(seat, held, ()))
        case "playing", Pass():
            return ev.Passed(seat, next_to_move(seat, held, (*deal.passed, seat)))
        case "giving", Give(cards) if len(cards) == len(set(cards) & set(hand)) == GIFT_SIZE:
            return ev.CardsGiven(seat, cards)
    return None


def _why_not(seen: View, action: Action) -> IllegalAction:
    """Worked out from the seat's view, so that a refusal cannot tell of a hidden card."""
    asked = prompt(seen)
    if asked is None:
        return NotYourTurn()
    if isinstance(asked, GiveThree) and isinstance(action, Give):
        missing = tuple(card for card in action.cards if card not in seen.hand)
        return CardNotHeld(missing, asked) if missing else NotThreeCards(asked)
    if isinstance(asked, PlayOrPass) and isinstance(action, Play):
        if action.card not in seen.hand:
            return CardNotHeld((action.card,), asked)
        return WrongRank(action.card, asked) if COLOUR[action.card] == asked.colour else WrongColour(action.card, asked)
    return WrongPhase(action, asked)
