"""What a player may say at a table, and call it."""

from typing import Any, ClassVar

from ..games.talk.text import MAX_MESSAGE, MAX_TITLE, read_message, read_title
from .checking import Body
from .fields import Read, about

_TIDIED = "It is kept as one line, without control characters or those that change the text's direction."


def message(description: str, **options: Any) -> Read:
    return Read(read_message, metadata=_about(description, MAX_MESSAGE), **options)


def title(description: str, **options: Any) -> Read:
    return Read(read_title, metadata=_about(description, MAX_TITLE), **options)


def _about(description: str, most: int) -> dict[str, Any]:
    return about(f"{description} {_TIDIED}", minLength=1, maxLength=most, pattern=r"^[^\x00]*$")


class NewMessage(Body):
    example: ClassVar = {"text": "Well played!"}
    text = message("What I say.", required=True)
