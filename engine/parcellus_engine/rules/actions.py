"""What a seat may answer when it is its turn."""

from dataclasses import dataclass
from typing import ClassVar

from .cards import Card, Cards, in_order


@dataclass(frozen=True, slots=True)
class Accept:
    type: ClassVar[str] = "accept"


@dataclass(frozen=True, slots=True)
class Decline:
    type: ClassVar[str] = "decline"


@dataclass(frozen=True, slots=True)
class Give:
    type: ClassVar[str] = "give"
    cards: Cards

    def __post_init__(self) -> None:
        # The same cards in another order are the same action.
        object.__setattr__(self, "cards", in_order(self.cards))


@dataclass(frozen=True, slots=True)
class Play:
    type: ClassVar[str] = "play"
    card: Card


@dataclass(frozen=True, slots=True)
class Pass:
    type: ClassVar[str] = "pass"


Action = Accept | Decline | Give | Play | Pass
