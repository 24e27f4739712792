"""What the server tells of a game: its events, the same in sentences, and its rules."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from parcellus_client.answer import Answer, Json, each

# The types of event that are a seat's move, each with the type of its action.
MOVE_EVENTS = {"cards_given": "give", "card_played": "play", "passed": "pass"}


@dataclass(frozen=True, kw_only=True)
class Event(Answer):
    """An entry of the log. The fields that depend on `type` are in `raw`."""

    seq: int
    type: str
    at: datetime

    _readers: ClassVar = {"at": datetime.fromisoformat}


@dataclass(frozen=True, kw_only=True)
class StoryLine(Answer):
    """An event in a sentence, as my seat saw it. `deal` is 0 before the first deal."""

    seq: int
    deal: int
    type: str
    text: str


@dataclass(frozen=True, kw_only=True)
class RuleSection(Answer):
    title: str
    paragraphs: tuple[str, ...]

    _readers: ClassVar = {"paragraphs": tuple}


@dataclass(frozen=True, kw_only=True)
class Rulebook(Answer):
    """How to play under the options in `rules`."""

    rules: Json = field(hash=False)
    sections: tuple[RuleSection, ...]

    _readers: ClassVar = {"sections": each(RuleSection)}
