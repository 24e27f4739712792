"""A letter as plain text. Paragraphs are left for the reader's program to wrap, which suits a phone."""

from typing import assert_never

from ...wording.english import counted
from ..reading.marks import MARKER
from .bracketing import inert
from .letter import (
    Block,
    Callout,
    Choices,
    Code,
    Faces,
    Heading,
    Letter,
    Link,
    Paragraph,
    Points,
    Replies,
    Score,
    Scores,
    shown,
)


def as_text(letter: Letter) -> str:
    text = f"{MARKER}\n\n" if letter.asks_reply else ""
    text += f"{inert(letter.title)}\n{inert(letter.subtitle)}\n\n"
    for block in letter.blocks:
        text += _block(block) + ("\n" if isinstance(block, Heading) else "\n\n")
    return text + "-- \n" + "".join(f"{inert(line)}\n" for line in letter.footer)


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return inert(text.upper())
        case Paragraph(text) | Callout(text):
            return inert(text)
        case Points(items):
            return "\n".join(f"* {inert(item)}" for item in items)
        case Faces(cards, typed=True):
            faces = [f"{shown(card)} ({card})" for card in cards]
            return "\n".join("  ".join(faces[start : start + 3]) for start in range(0, len(faces), 3))
        case Faces(cards):
            return " ".join(map(shown, cards))
        case Scores(rows):
            return "\n".join(map(_score, rows))
        case Choices(items):
            return "\n".join(f"{inert(item.label)}:\n  {item.command}" for item in items)
        case Replies(items):
            return "\n".join(f"* {inert(item.label)}: ({item.typed})" for item in items)
        case Link(label, url):
            return f"{inert(label)}:\n{url}"
        case Code(code):
            return f"Code: {code}"
    assert_never(block)


def _score(row: Score) -> str:
    return inert(f"* {row.name}: {counted(row.points, 'point')}{f' ({row.note})' if row.note else ''}")
