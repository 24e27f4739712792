"""A bot as it is named to `arena` and `replay`."""

import re
from pathlib import Path

from parcellus_client.cli.seating import LEVELS
from parcellus_client.kit.loading import BotNotLoaded


def with_house(word: str) -> str:
    """A level by itself is the house bot, unless a file has that name."""
    return f"house:{word.lower()}" if word.lower() in LEVELS and not Path(word).is_file() else word


def read_spec(word: str) -> str:
    """Raises `BotNotLoaded` for a plain word that is neither a file nor a level."""
    spec = with_house(word)
    if re.fullmatch("[A-Za-z]{1,20}", spec) and not Path(spec).exists():
        raise BotNotLoaded(spec, f"there is no such file, and the house bots are {', '.join(LEVELS)}")
    return spec
