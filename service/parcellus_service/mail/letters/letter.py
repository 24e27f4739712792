"""A mail as a small document, which `as_text` and `as_html` each turn into one part of the message.

No line of a letter may be an answer by itself, since mail programs quote it back. So cards and words to type always
stand within a sentence or after a label.
"""

from dataclasses import dataclass

from parcellus_engine.rules.cards import Cards

from ...wording import _


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str


@dataclass(frozen=True, slots=True)
class Callout:
    """The one thing not to miss."""

    text: str


@dataclass(frozen=True, slots=True)
class Points:
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Talk:
    """Lines with players' own words, which get no styling."""

    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Faces:
    """A row of cards after a label. `marked` ones stand out."""

    label: str
    cards: Cards
    marked: Cards = ()


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    points: int
    note: str = ""
    own: bool = False


@dataclass(frozen=True, slots=True)
class Scores:
    rows: tuple[Score, ...]
    target: int


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    figures: tuple[str, ...]
    own: bool = False


@dataclass(frozen=True, slots=True)
class Ranking:
    """A table. `columns` head the figures, of which the first decides."""

    columns: tuple[str, ...]
    name_column: str
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Command:
    """`line` is for copying to a terminal, so it is shown as it is."""

    label: str
    line: str


@dataclass(frozen=True, slots=True)
class Commands:
    items: tuple[Command, ...]


@dataclass(frozen=True, slots=True)
class Button:
    """In HTML it opens a mail to `address` with `typed` filled in. `sentence` must do without that."""

    sentence: str
    typed: str
    address: str
    # For an address that pressing Reply would not give.
    shows_address: bool = False


@dataclass(frozen=True, slots=True)
class Buttons:
    items: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Code:
    code: str


Block = Heading | Paragraph | Callout | Points | Talk | Faces | Scores | Ranking | Commands | Buttons | Link | Code


@dataclass(frozen=True, slots=True)
class Letter:
    subject: str
    title: str
    subtitle: str
    blocks: tuple[Block, ...]
    footer: tuple[str, ...]
    token: str | None = None
    asks_reply: bool = False
    unsubscribe: Link | None = None
    is_answer: bool = False
    in_reply_to: str | None = None
    # The reader's own words that it repeats, which they must be able to type again.
    echoed: tuple[str, ...] = ()
    # What need not be told again once it is out: the others' talk up to this message, and these receipts.
    talk_up_to: int = 0
    receipts: tuple[str, ...] = ()

    @property
    def first_line(self) -> str | None:
        """The reader knows it again by its own word lists."""
        return _("Parcellus: type your reply above this line") if self.asks_reply else None
