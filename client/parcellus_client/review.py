"""What the server thinks of my moves: the review of a game that is over, and a hint in one that is not."""

from dataclasses import dataclass
from typing import ClassVar

from parcellus_client.answer import Answer, each
from parcellus_client.game import Action


@dataclass(frozen=True, kw_only=True)
class Hint(Answer):
    action: Action

    _readers: ClassVar = {"action": Action.from_json}


@dataclass(frozen=True, kw_only=True)
class Option(Answer):
    """An action that was open to me, and my chance of winning after it, from 0 to 1."""

    action: Action
    win_chance: float

    _readers: ClassVar = {"action": Action.from_json}


@dataclass(frozen=True, kw_only=True)
class Decision(Answer):
    """A turn at which my seat had a choice. `options` are best first, and `top` is None when giving.

    `loss` is the best chance less the chosen one's, and a `mistake` if it is beyond the review's `noise`.
    `by` is `you`, `order` or `stand_in`.
    """

    seq: int
    deal: int
    hand: tuple[str, ...]
    top: str | None
    worth: int
    chosen: Action
    win_chance: float
    options: tuple[Option, ...]
    loss: float
    noise: float
    mistake: bool
    by: str
    pass_takes: bool = False

    _readers: ClassVar = {"hand": tuple, "chosen": Action.from_json, "options": each(Option)}


@dataclass(frozen=True, kw_only=True)
class Review(Answer):
    """My seat's decisions, judged from what I knew at the time. `won` is None for a game that was abandoned.

    `costliest` has the `seq` of up to three mistakes that I made myself, worst first. In a `rough` review, the early
    chances of a long game are judged as if it were shorter.
    """

    seat: int
    won: bool | None
    decisions: tuple[Decision, ...]
    costliest: tuple[int, ...]
    rough: bool = False

    _readers: ClassVar = {"decisions": each(Decision), "costliest": tuple}

    @property
    def costliest_decisions(self) -> tuple[Decision, ...]:
        return tuple(decision for seq in self.costliest for decision in self.decisions if decision.seq == seq)
