"""What the players of a game say to each other, and whom I would rather not hear."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from parcellus_client.answer import Answer


@dataclass(frozen=True, kw_only=True)
class Message(Answer):
    """One line of plain text from a seat. Ids rise within a game."""

    id: int
    seat: int
    at: datetime
    text: str

    _readers: ClassVar = {"at": datetime.fromisoformat}


@dataclass(frozen=True, kw_only=True)
class Mute(Answer):
    """A muted player, by their present name."""

    name: str
