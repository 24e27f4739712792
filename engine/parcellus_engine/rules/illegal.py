"""Why an action is against the rules. Each reason holds only what the acting seat may know.

A reason's `str` is for a programmer's traceback. What a player reads is worded by the service, from the facts.
"""

from dataclasses import dataclass

from .actions import Action
from .cards import COLOUR, Card, Cards
from .prompt import GiveThree, PlayOrPass, Prompt


class IllegalAction(Exception):
    """`code` is the API's."""

    code: str

    def __str__(self) -> str:
        return f"{self.code}: {self._cause()}"

    def _cause(self) -> str:
        return super().__str__()


def illegal(code: str, cause: str) -> IllegalAction:
    """For what a server refuses before it asks the rules, and a simulation has to refuse by itself."""
    error = IllegalAction(cause)
    error.code = code
    return error


class NotYourTurn(IllegalAction):
    code = "not_your_turn"

    def _cause(self) -> str:
        return "the game does not wait for this seat"


class SeatResigned(IllegalAction):
    code = "resigned"

    def _cause(self) -> str:
        return "this seat has resigned"


@dataclass
class WrongPhase(IllegalAction):
    code = "wrong_phase"
    action: Action
    asked: Prompt

    def _cause(self) -> str:
        return f"this is no time to {self.action.type}; {_choices(self.asked)}"


@dataclass
class CardNotHeld(IllegalAction):
    code = "card_not_held"
    cards: Cards
    asked: Prompt

    def _cause(self) -> str:
        return f"this seat does not hold {' '.join(self.cards)}; {_choices(self.asked)}"


@dataclass
class NotThreeCards(IllegalAction):
    code = "card_not_held"
    asked: GiveThree

    def _cause(self) -> str:
        return f"a gift is three different cards; {_choices(self.asked)}"


@dataclass
class WrongColour(IllegalAction):
    code = "wrong_colour"
    card: Card
    asked: PlayOrPass

    def _cause(self) -> str:
        top = f"the top card, {self.asked.top}, is {self.asked.colour}"
        return f"{self.card} is {COLOUR[self.card]}, and {top}; {_choices(self.asked)}"


@dataclass
class WrongRank(IllegalAction):
    code = "wrong_rank"
    card: Card
    asked: PlayOrPass

    def _cause(self) -> str:
        ranks = " or ".join(self.asked.ranks)
        return f"{self.card} does not fit on {self.asked.top}, which takes {ranks}; {_choices(self.asked)}"


def _choices(asked: Prompt) -> str:
    if isinstance(asked, GiveThree):
        return f"it must give three of {' '.join(asked.hand)}"
    if isinstance(asked, PlayOrPass):
        return f"it may play {' or '.join(asked.fits)}, or pass" if asked.fits else "it can only pass"
    return "it must accept or decline"
