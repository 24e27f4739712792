"""The points on which descriptions of the game differ, fixed for each game when it is created."""

from dataclasses import dataclass
from typing import Literal

Climb = Literal["any_higher", "next_higher"]
Bonus = Literal["most_cards", "most_parcels", "largest_parcel"]
EmptyHand = Literal["leaves", "passes"]
Giving = Literal["left", "alternate"]
Finish = Literal["at_once", "end_of_deal"]

MAX_TARGET = 500


@dataclass(frozen=True, slots=True)
class Rules:
    climb: Climb = "any_higher"
    bonus: Bonus = "most_cards"
    empty_hand: EmptyHand = "leaves"
    giving: Giving = "left"
    finish: Finish = "at_once"
    target: int = 30


PRESETS = {
    "standard": Rules(),
    "shields": Rules(climb="next_higher", bonus="most_parcels", empty_hand="passes", finish="end_of_deal"),
}
