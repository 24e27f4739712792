"""A letter as HTML, by the templates beside this module."""

import html
import re
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from parcellus_engine.rules.cards import COLOUR

from ...wording.language import spoken
from .letter import Block, Button, Letter, shown

_CARD_IN_TEXT = re.compile(r"\b(?:10|[9JQKA])(?:[♣♠]|(?P<red>[♦♥]))")
_RED_INK = "#bf1f2c"


def as_html(letter: Letter) -> str:
    return _template().render(letter=letter, language=spoken().locale.language)


@cache
def _template() -> Template:
    """Compiled for the first letter, so a command that sends none does not pay for it."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(words=_words, label=_label, shown=shown, macro_name=_macro_name, mailto=_mailto)
    environment.globals.update(COLOUR=COLOUR, RED_INK=_RED_INK)
    return environment.get_template("letter.html")


def _macro_name(block: Block) -> str:
    return type(block).__name__.lower()


def _words(text: str) -> Markup:
    """Prose, with its cards in colour."""

    def coloured(card: re.Match[str]) -> str:
        red = f' class="red" style="color:{_RED_INK}"' if card["red"] else ""
        return f"<b{red}>{card[0]}</b>"

    return Markup(_CARD_IN_TEXT.sub(coloured, html.escape(text)))


def _label(button: Button) -> Markup:
    """Its sentence, with the words to type in bold."""
    before, typed, after = button.sentence.partition(f"“{button.typed}”")
    return Markup("{}<b>{}</b>{}").format(_words(before), typed, _words(after)) if typed else _words(before)


def _mailto(button: Button) -> str:
    """A link that opens a reply with the words already typed."""
    token = button.address.rpartition("@")[0].rpartition("+")[2]
    subject = f"Parcellus%20%5B{token}%5D"
    return f"mailto:{quote(button.address, safe='@')}?subject={subject}&body={quote(button.typed)}%0D%0A"
