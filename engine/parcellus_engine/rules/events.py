"""What can happen in a game. Events are stored, so their names, fields and meanings never change.

They record outcomes, down to who moves next, so that reading an old game back needs no rule.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from .actions import Accept, Action, Decline, Give, Pass, Play
from .cards import Card, Cards
from .options import Rules
from .state import SEATS, Direction, OnDecline, Seat, Setup


@dataclass(frozen=True, slots=True)
class GameCreated:
    type: ClassVar[str] = "game_created"
    rules: Rules
    turn_seconds: int | None
    seats: tuple[Seat, ...]
    first_dealer: int
    setup: Setup | None = None
    on_decline: OnDecline = "abandon"
    rated: bool = False
    season: str | None = None


@dataclass(frozen=True, slots=True)
class Accepted:
    type: ClassVar[str] = "accepted"
    seat: int
    # For a seat that was offered to an address, and so had no player.
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Declined:
    type: ClassVar[str] = "declined"
    seat: int
    # The game goes on waiting, with this seat empty.
    reopens: bool = False


@dataclass(frozen=True, slots=True)
class CardsDealt:
    type: ClassVar[str] = "cards_dealt"
    number: int
    dealer: int
    gives_to: Direction
    hands: tuple[Cards, ...]
    reserve: Cards


@dataclass(frozen=True, slots=True)
class CardsGiven:
    type: ClassVar[str] = "cards_given"
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class CardsReceived:
    type: ClassVar[str] = "cards_received"
    received: tuple[Cards, ...]


@dataclass(frozen=True, slots=True)
class CardTurnedUp:
    type: ClassVar[str] = "card_turned_up"
    seat: int
    card: Card
    next: int | None


@dataclass(frozen=True, slots=True)
class CardPlayed:
    type: ClassVar[str] = "card_played"
    seat: int
    card: Card
    next: int | None


@dataclass(frozen=True, slots=True)
class Passed:
    type: ClassVar[str] = "passed"
    seat: int
    next: int | None


@dataclass(frozen=True, slots=True)
class ParcelTaken:
    type: ClassVar[str] = "parcel_taken"
    seat: int
    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class BonusPaid:
    type: ClassVar[str] = "bonus_paid"
    points: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class GameWon:
    type: ClassVar[str] = "game_won"
    seat: int
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Joined:
    """A player or a house bot takes a seat without being invited to it."""

    type: ClassVar[str] = "joined"
    seat: int
    player: str | None = None
    house: str | None = None


@dataclass(frozen=True, slots=True)
class SeatOffered:
    """The creator offers a seat that is not taken in another way, or to someone else."""

    type: ClassVar[str] = "seat_offered"
    seat: int
    offer: Seat


@dataclass(frozen=True, slots=True)
class StoodUp:
    """Before the deal, a guest gives up the seat. `offer` is what becomes of it."""

    type: ClassVar[str] = "stood_up"
    seat: int
    offer: Seat


@dataclass(frozen=True, slots=True)
class TimedOut:
    """The seat's next move is the stand-in's."""

    type: ClassVar[str] = "timed_out"
    seat: int


@dataclass(frozen=True, slots=True)
class StandInSeated:
    type: ClassVar[str] = "stand_in_seated"
    seat: int


@dataclass(frozen=True, slots=True)
class Returned:
    type: ClassVar[str] = "returned"
    seat: int


@dataclass(frozen=True, slots=True)
class Resigned:
    type: ClassVar[str] = "resigned"
    seat: int


Reason = Literal["declined", "expired", "called_off", "resigned", "idle", "paused"]


@dataclass(frozen=True, slots=True)
class GameAbandoned:
    type: ClassVar[str] = "game_abandoned"
    reason: Reason


Event = (
    GameCreated
    | Accepted
    | Declined
    | CardsDealt
    | CardsGiven
    | CardsReceived
    | CardTurnedUp
    | CardPlayed
    | Passed
    | ParcelTaken
    | BonusPaid
    | GameWon
    | Joined
    | SeatOffered
    | StoodUp
    | TimedOut
    | StandInSeated
    | Returned
    | Resigned
    | GameAbandoned
)


def turns_opened(event: Event) -> tuple[int, ...]:
    """The seats that this event gives a turn."""
    match event:
        case CardPlayed() | Passed() | CardTurnedUp():
            return () if event.next is None else (event.next,)
        case CardsDealt():
            return SEATS
        case GameCreated():
            return tuple(seat for seat in SEATS if event.seats[seat].invited)
        case SeatOffered() if event.offer.invited:
            return (event.seat,)
    return ()


def answer_in(event: Event, seat: int) -> Action | None:
    """The action with which this event ends the seat's turn, if it does."""
    match event:
        case CardPlayed() if event.seat == seat:
            return Play(event.card)
        case Passed() if event.seat == seat:
            return Pass()
        case CardsGiven() if event.seat == seat:
            return Give(event.cards)
        case Accepted() if event.seat == seat:
            return Accept()
        case Declined() if event.seat == seat:
            return Decline()
    return None
