"""A mail as a small document, which `plain` and `rich` each turn into one part of the message."""

from dataclasses import dataclass

from parcellus_engine.rules.cards import Card, Cards

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def shown(card: Card) -> str:
    """A card within a sentence."""
    return f"[{card[:-1]}{SYMBOLS[card[-1]]}]"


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
class Faces:
    """A row of cards. `typed` puts beside each what to type for it, and `marked` ones stand out."""

    cards: Cards
    typed: bool = False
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
class Choice:
    """`command` is for copying, so it is shown as it is. An option must follow any card or move in it."""

    label: str
    command: str


@dataclass(frozen=True, slots=True)
class Choices:
    items: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    """`typed` is shown in brackets, so it must be short enough to keep one of them on every line."""

    label: str
    typed: str


@dataclass(frozen=True, slots=True)
class Replies:
    items: tuple[Reply, ...]
    address: str


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Code:
    code: str


Block = Heading | Paragraph | Callout | Points | Faces | Scores | Choices | Replies | Link | Code


@dataclass(frozen=True, slots=True)
class Letter:
    subject: str
    title: str
    subtitle: str
    blocks: tuple[Block, ...]
    footer: tuple[str, ...]
    token: str | None = None
    asks_reply: bool = False
    is_answer: bool = False
    in_reply_to: str | None = None
