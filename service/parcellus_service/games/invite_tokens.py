"""The token in a table's link: the game's id, the link's number, and the server's signature of both.

Nothing of it is stored, yet the creator can be shown it again. It is good only while its link has a seat to give.
"""

import hmac
import re

from ..settings import Settings
from ..storage.ids import TOKEN_LENGTH, spell

_TOKEN = re.compile(rf"([0-9a-z]{{10}})([1-9][0-9]{{0,3}})[0-9a-z]{{{TOKEN_LENGTH}}}")


def invite_url(settings: Settings, game_id: str, number: int) -> str:
    return f"{settings.public_url}/join/{_token(settings, game_id, number)}"


def read_invite_token(settings: Settings, typed: str) -> tuple[str, int] | None:
    """The game's id and the link's number. It takes the whole link too, with what a chat app may add to its end."""
    token = typed.strip().lower().rpartition("/join/")[2].rstrip(".,;:!?)>/")
    if found := _TOKEN.fullmatch(token):
        game_id, number = found[1], int(found[2])
        if hmac.compare_digest(token, _token(settings, game_id, number)):
            return game_id, number
    return None


def _token(settings: Settings, game_id: str, number: int) -> str:
    signature = hmac.digest(settings.secret_key, f"invite:{game_id}:{number}".encode(), "sha256")
    return f"{game_id}{number}{spell(signature)[:TOKEN_LENGTH]}"
