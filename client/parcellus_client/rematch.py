"""How a game's rematch stands, which all three of its players see alike."""

from dataclasses import dataclass
from typing import ClassVar

from parcellus_client.answer import Answer, each


@dataclass(frozen=True, kw_only=True)
class RematchSeat(Answer):
    """A seat of the game that is over. `state` is `asked`, `joined`, `declined` or `replaced`."""

    seat: int
    name: str | None
    state: str
    may_join: bool


@dataclass(frozen=True, kw_only=True)
class Rematch(Answer):
    """`id` and `status` are the new game's. `asked_by` is a seat of the game that is over."""

    id: str
    status: str
    dealt: bool
    asked_by: int | None
    seats: tuple[RematchSeat, ...]

    _readers: ClassVar = {"seats": each(RematchSeat)}

    @property
    def is_off(self) -> bool:
        """It never came about, so asking for a rematch would invite everyone to another."""
        return self.status == "abandoned" and not self.dealt
