"""What a reply can ask for."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from parcellus_engine.rules.actions import Action

Keyword = Literal["status", "help", "back", "again", "stop", "cancel", "resign"]


@dataclass(frozen=True, slots=True)
class TypedMove:
    """`then` is the standing order that comes with it: the cards to play next, or `()` to pass from here on."""

    action: Action
    then: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Word:
    word: Keyword


@dataclass(frozen=True, slots=True)
class Rename:
    name: str


@dataclass(frozen=True, slots=True)
class Away:
    span: timedelta


Command = TypedMove | Word | Rename | Away


@dataclass(frozen=True, slots=True)
class Unclear:
    """`why` is a sentence for the player; `typed` is a short, printable excerpt of what was read, maybe empty."""

    why: str
    typed: str


class Doubt(ValueError):
    """The line is meant as a command, but it is not certain which. The message is for the player."""
