"""The text of a message: plain where there is some, without attachments, and with each quote block as one `>`."""

import re

from ..reading.quoting import folded
from .html_text import reduced, strikes_out
from .parts import Part

_MOST_TEXTS = 6


def body_text(message: Part) -> str:
    """Apple Mail cuts a text into several parts around each picture."""
    return "\n".join(map(_text, _shown(message)[:_MOST_TEXTS]))


def _shown(part: Part) -> list[Part]:
    if part.attached:
        return []
    if part.type in ("text/plain", "text/html"):
        return [part]
    if part.type == "multipart/alternative":
        return _best([shown for child in part.children if (shown := _shown(child))])
    children = part.children[:1] if part.type in ("multipart/related", "multipart/signed") else part.children
    return [shown for child in children for shown in _shown(child)]


def _best(versions: list[list[Part]]) -> list[Part]:
    plain = next((parts for parts in versions if parts[0].type == "text/plain"), [])
    rich = next((parts for parts in versions if parts[0].type == "text/html"), [])
    # The plain version shows a word that was struck out as if it still stood.
    if rich and (not any(part.body.strip() for part in plain) or strikes_out(rich[0].text())):
        return rich
    return plain


def _text(part: Part) -> str:
    if part.type == "text/html":
        return folded(reduced(part.text()))
    text = folded(part.text())
    if part.headers.parameter("content-type", "format").lower() != "flowed":
        return text
    joint = "" if part.headers.parameter("content-type", "delsp").lower() == "yes" else " "
    return re.sub(r"(?m)(?<!^--)(?<!^) \n(?![>\n]|-- $)", joint, re.sub(r"(?m)^ ", "", text))
