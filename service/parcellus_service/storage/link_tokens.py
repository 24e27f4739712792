"""The token in a link that lets people join: an id, the link's number, and the server's signature of both.

Nothing of it is stored, yet the link's owner can be shown it again.
"""

import hmac
import re

from ..settings import Settings
from .ids import TOKEN_LENGTH, spell


class LinkTokens:
    """One kind of link. Its `purpose` is signed too, so no token is good for another kind."""

    def __init__(self, purpose: str, *, id_length: int, most_digits: int) -> None:
        self._purpose = purpose
        number = f"[1-9][0-9]{{0,{most_digits - 1}}}"
        self._shape = re.compile(f"([0-9a-z]{{{id_length}}})({number})[0-9a-z]{{{TOKEN_LENGTH}}}")

    def make(self, settings: Settings, owner_id: str, number: int) -> str:
        signature = hmac.digest(settings.secret_key, f"{self._purpose}:{owner_id}:{number}".encode(), "sha256")
        return f"{owner_id}{number}{spell(signature)[:TOKEN_LENGTH]}"

    def read(self, settings: Settings, typed: str) -> tuple[str, int] | None:
        """The id and the link's number. It takes the whole link too, with what a chat app may add to its end."""
        token = typed.strip().lower().rpartition("/join/")[2].rstrip(".,;:!?)>/")
        if found := self._shape.fullmatch(token):
            owner_id, number = found[1], int(found[2])
            if hmac.compare_digest(token, self.make(settings, owner_id, number)):
                return owner_id, number
        return None
