"""Keeping our own words from reading as a player's command when a mail program quotes them back.

Every command needs a command word or a suit, and wrapping breaks lines only at spaces. So once each such word has
brackets attached, no line is a command at any width. Our own prose avoids these words; names cannot.
"""

import re
from functools import lru_cache

from ..reading.grammar import COMMAND_WORDS, plain
from ..reading.typed_move import is_cards

# A phrase in brackets is left alone if it is too short to fill a line, for then each line of it has a bracket.
# The bracket of a smiley does not count.
_WORD = re.compile(
    r"\([^()\n]{1,24}(?<![:;-])\)[.,:;!?]?(?!\S)|(?P<word>\S*[^\s.,:;!?])(?P<stop>[.,:;!?]*+)(?!\S)|\S++"
)


def inert(text: str) -> str:
    return _WORD.sub(_bracketed, text)


def _bracketed(found: re.Match[str]) -> str:
    return f"({found['word']}){found['stop']}" if found["word"] and _live(found["word"]) else found[0]


@lru_cache(maxsize=2048)
def _live(word: str) -> bool:
    bare = plain(word).lower().strip("\"'.,:;!?_*-")
    # A suit may take its rank from the word before or after.
    return bare in COMMAND_WORDS or any(map(is_cards, (bare, f"10 {bare}", f"{bare} 10", f"10 {bare} 10")))
