"""The token in a table's link. It is good only while its link has a seat to give."""

from ..settings import Settings
from ..storage.link_tokens import LinkTokens

_TOKENS = LinkTokens("invite", id_length=10, most_digits=4)


def invite_url(settings: Settings, game_id: str, number: int) -> str:
    return f"{settings.public_url}/join/{_TOKENS.make(settings, game_id, number)}"


def read_invite_token(settings: Settings, typed: str) -> tuple[str, int] | None:
    """The game's id and the link's number, from the token or the whole link."""
    return _TOKENS.read(settings, typed)
