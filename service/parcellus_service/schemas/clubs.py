"""What a player may ask of a club."""

from typing import Any

from .fields import Read
from .talk import title


def name(description: str, **options: Any) -> Read:
    """A club's or a season's name, which is tidied as a game's title is."""
    return title(description, **options)
