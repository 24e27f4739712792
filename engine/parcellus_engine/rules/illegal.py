"""Why an action is against the rules. Each reason holds only what the acting seat may know."""

from dataclasses import dataclass
from typing import ClassVar

from .actions import Action
from .cards import Card, Cards
from .prompt import GiveThree, PlayOrPass, Prompt


class IllegalAction(Exception):
    code: ClassVar[str]


class NotYourTurn(IllegalAction):
    code = "not_your_turn"


class SeatResigned(IllegalAction):
    code = "resigned"


@dataclass
class WrongPhase(IllegalAction):
    code = "wrong_phase"
    action: Action
    asked: Prompt


@dataclass
class CardNotHeld(IllegalAction):
    code = "card_not_held"
    cards: Cards
    asked: Prompt


@dataclass
class NotThreeCards(IllegalAction):
    code = "card_not_held"
    asked: GiveThree


@dataclass
class WrongColour(IllegalAction):
    code = "wrong_colour"
    card: Card
    asked: PlayOrPass


@dataclass
class WrongRank(IllegalAction):
    code = "wrong_rank"
    card: Card
    asked: PlayOrPass
