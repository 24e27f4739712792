"""A letter as plain text. Paragraphs are left for the reader's program to wrap, which suits a phone."""

from itertools import zip_longest
from typing import assert_never

from ...wording import ngettext
from ...wording.cards import with_sign
from .letter import (
    Block,
    Buttons,
    Callout,
    Code,
    Commands,
    Faces,
    Heading,
    Letter,
    Link,
    Paragraph,
    Points,
    Ranking,
    Score,
    Scores,
    Talk,
)


def as_text(letter: Letter) -> str:
    lines = [*([letter.first_line, ""] if letter.first_line else []), letter.title, letter.subtitle, ""]
    for block, following in zip_longest(letter.blocks, letter.blocks[1:]):
        together = isinstance(block, Heading) or (isinstance(block, Faces) and isinstance(following, Faces))
        lines += [*_lines(block), *([] if together else [""])]
    lines += ["-- ", *letter.footer, *([f"{link.label}: {link.url}"] if (link := letter.unsubscribe) else [])]
    return "\n".join(lines) + "\n"


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(text):
            return [text.upper()]
        case Paragraph(text) | Callout(text):
            return [text]
        case Points(items) | Talk(items):
            return [f"* {item}" for item in items]
        case Faces(label, cards):
            return [" ".join([label, *map(with_sign, cards)])]
        case Scores(rows):
            return [f"* {_score(row)}" for row in rows]
        case Ranking():
            return _aligned(block)
        case Commands(commands):
            return [line for it in commands for line in (it.label, f"  {it.line}")]
        case Buttons(buttons):
            return [f"* {it.sentence} {it.address}" if it.shows_address else f"* {it.sentence}" for it in buttons]
        case Link(label, url):
            return [f"{label}:", url]
        case Code(code):
            return [f"Code: {code}"]
    assert_never(block)


def _aligned(table: Ranking) -> list[str]:
    """Names come last, since nobody knows how wide a mail program draws them."""
    cells = [("#", *table.columns), *((str(row.place), *row.figures) for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    names = [table.name_column, *(row.name for row in table.rows)]
    return [" ".join(map(str.rjust, line, widths)) + f"  {name}" for line, name in zip(cells, names, strict=True)]


def _score(row: Score) -> str:
    score = ngettext("{name}: {n} point", "{name}: {n} points", row.points, name=row.name)
    return f"{score} · {row.note}" if row.note else score
