"""The course of a game: all that follows by itself from an event, up to the next choice."""

from collections.abc import Callable
from typing import NamedTuple

from . import events as ev
from . import scoring, seating
from .actions import Action
from .cards import Cards, worth
from .decide import decide
from .evolve import created, evolve
from .parcel import next_to_move, taker
from .state import HAND_SIZE, SEATS, Deal, Direction, Game, left_of, receiver

Shuffle = Callable[[], Cards]


class Outcome(NamedTuple):
    game: Game
    events: tuple[ev.Event, ...]

    def then(self, later: "Outcome") -> "Outcome":
        return Outcome(later.game, self.events + later.events)


def begin(event: ev.GameCreated, shuffle: Shuffle) -> Outcome:
    return _run_on(created(event), event, shuffle)


def act(game: Game, seat: int, action: Action, shuffle: Shuffle) -> Outcome:
    """Raises `IllegalAction` if the rules do not allow it."""
    return happen(game, decide(game, seat, action), shuffle)


def happen(game: Game, event: ev.Event, shuffle: Shuffle) -> Outcome:
    return _run_on(evolve(game, event), event, shuffle)


def _run_on(game: Game, last: ev.Event, shuffle: Shuffle) -> Outcome:
    events = [last]
    while event := _sequel(game, events[-1], shuffle):
        game = evolve(game, event)
        events.append(event)
    return Outcome(game, tuple(events))


def _sequel(game: Game, last: ev.Event, shuffle: Shuffle) -> ev.Event | None:
    match last:
        case ev.Passed(next=None) | ev.CardPlayed(next=None) | ev.CardTurnedUp(next=None):
            deal = game.dealt
            return ev.ParcelTaken(taker(game.rules, deal.top_by, deal.passed), deal.parcel, worth(deal.parcel))
        case ev.ParcelTaken(seat):
            return _after_parcel(game, seat)
        case ev.CardsGiven() if all(game.dealt.gifts):
            gifts = {receiver(giver, game.dealt.gives_to): game.dealt.gifts[giver] for giver in SEATS}
            return ev.CardsReceived(tuple(gifts[seat] for seat in SEATS))
        case ev.CardsReceived():
            return _turn_up(game.dealt, game.dealt.dealer)
        case ev.BonusPaid():
            return _win(game) or _deal(game, shuffle)
        case ev.GameCreated() | ev.Accepted() | ev.Joined() if all(seat.accepted for seat in game.seats):
            return _deal(game, shuffle)
        case ev.Declined(reopens=False):
            return ev.GameAbandoned("declined")
        # Before the deal only the creator can end the game so. A guest's seat goes to the stand-in, as it would later.
        case ev.Resigned(seat) if (game.status == "waiting" and seat == 0) or seating.everyone_resigned(game):
            return ev.GameAbandoned("resigned")
    return None


def _after_parcel(game: Game, taken_by: int) -> ev.Event:
    deal = game.dealt
    if game.rules.finish == "at_once" and (win := _win(game)):
        return win
    if deal.reserve and (any(deal.hands) or game.rules.empty_hand == "passes"):
        return _turn_up(deal, taken_by)
    return ev.BonusPaid(scoring.bonus(game.rules, deal.taken))


def _turn_up(deal: Deal, seat: int) -> ev.CardTurnedUp:
    return ev.CardTurnedUp(seat, deal.reserve[0], next_to_move(seat, [len(hand) for hand in deal.hands], ()))


def _win(game: Game) -> ev.GameWon | None:
    seat = scoring.winner(game.rules, game.scores)
    return None if seat is None else ev.GameWon(seat, game.scores)


def _deal(game: Game, shuffle: Shuffle) -> ev.CardsDealt:
    number = game.deal.number + 1 if game.deal else 1
    dealer = left_of(game.deal.dealer) if game.deal else game.first_dealer
    fixed = game.setup.decks if game.setup else ()
    deck = fixed[number - 1] if number <= len(fixed) else shuffle()
    gives_to: Direction = "right" if game.rules.giving == "alternate" and number % 2 == 0 else "left"
    hands = tuple(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS)
    return ev.CardsDealt(number, dealer, gives_to, hands, deck[3 * HAND_SIZE :])
