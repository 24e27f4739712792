"""Our links and tokens, which are neither passed on nor shown as the player's words."""

import re
from urllib.parse import urlsplit

from ...storage.ids import ALPHABET, TOKEN_LENGTH
from .plain import LINK, words_of
from .situation import Situation

_TOKEN = re.compile(rf"[{ALPHABET}]{{{TOKEN_LENGTH}}}|(?=[a-z]{{0,15}}\d)[a-z\d]{{16}}", re.IGNORECASE)


def has_secret(text: str, situation: Situation) -> bool:
    host = urlsplit(situation.public_url).netloc.lower()
    return bool(_TOKEN.search(text) or (host and host in text.lower()) or "mailto:" in text.lower())


def without_secrets(text: str, situation: Situation) -> str:
    if not has_secret(text, situation):
        return text
    return " ".join("…" if has_secret(piece, situation) else piece for piece in text.split(" "))


def is_our_link(line: str, situation: Situation) -> bool:
    """A line that is only a link has no words for a fingerprint to know it by."""
    return has_secret(line, situation) and not words_of(LINK.sub("", line))
