"""A game as it stands, hidden cards included. Outside the rules, look at cards only through `view`."""

from dataclasses import dataclass
from typing import Literal

from .cards import Cards
from .options import Rules

Status = Literal["waiting", "playing", "finished", "abandoned"]
Phase = Literal["giving", "playing"]
Direction = Literal["left", "right"]
OnDecline = Literal["abandon", "reopen"]

SEATS = (0, 1, 2)
HAND_SIZE = 6
GIFT_SIZE = 3


def left_of(seat: int) -> int:
    return (seat + 1) % 3


def receiver(giver: int, gives_to: Direction) -> int:
    return (giver + (1 if gives_to == "left" else -1)) % 3


@dataclass(frozen=True, slots=True)
class Setup:
    """Deals fixed in advance. When the decks run out, deals are shuffled."""

    first_dealer: int | None = None
    decks: tuple[Cards, ...] = ()


@dataclass(frozen=True, slots=True)
class Seat:
    """Who sits here: a player's id, or the level of a house bot. Anyone may take an `open` seat."""

    player: str | None = None
    house: str | None = None
    accepted: bool = False
    open: bool = False
    stand_in: bool = False
    resigned: bool = False
    # The number of the link by which anyone who has it may take the seat, or 0.
    link: int = 0
    # Turned down or given up, and waiting for the creator to fill it. `player` is who did that, if it is known.
    declined: bool = False

    @property
    def invited(self) -> bool:
        """Whether the seat waits for one person's answer."""
        return not (self.accepted or self.open or self.link or self.declined)


@dataclass(frozen=True, slots=True)
class Deal:
    """Each tuple of three goes by seat. `taken` holds the size of each parcel that a seat took."""

    number: int
    dealer: int
    gives_to: Direction
    hands: tuple[Cards, ...]
    reserve: Cards
    phase: Phase = "giving"
    gifts: tuple[Cards, ...] = ((), (), ())
    parcel: Cards = ()
    top_by: int | None = None
    passed: tuple[int, ...] = ()
    seen: Cards = ()
    taken: tuple[tuple[int, ...], ...] = ((), (), ())


@dataclass(frozen=True, slots=True)
class Game:
    """A seat's open turn is numbered by the `seq` of the event that opened it."""

    rules: Rules
    turn_seconds: int | None
    setup: Setup | None
    first_dealer: int
    seats: tuple[Seat, ...]
    seq: int = 1
    status: Status = "waiting"
    turns: tuple[int | None, ...] = (None, None, None)
    scores: tuple[int, ...] = (0, 0, 0)
    deal: Deal | None = None
    winner: int | None = None
    # While every player's seat is with the stand-in, the open turns wait here.
    paused_turns: tuple[int | None, ...] | None = None
    on_decline: OnDecline = "abandon"
    # A seat has changed hands, so an early event of that seat may be somebody else's.
    reseated: bool = False
    rated: bool = False
    # The id of the season in which it is played.
    season: str | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def paused(self) -> bool:
        return self.paused_turns is not None

    def offers(self, seat: int) -> bool:
        return self.seats[seat].open and not self.over

    @property
    def link(self) -> int:
        """The number of the link that still has a seat to give, or 0."""
        return max(seat.link for seat in self.seats) if self.status == "waiting" else 0

    @property
    def dealt(self) -> Deal:
        """The deal, where there has to be one."""
        if self.deal is None:
            raise ValueError("no cards have been dealt")
        return self.deal
