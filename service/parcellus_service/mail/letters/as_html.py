"""A letter as HTML, by the templates beside this module."""

import html
import re
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from parcellus_engine.rules.cards import COLOUR, RANKS

from ...wording import _
from ...wording.cards import rank_letter, with_sign
from .languages import language_tag
from .letter import Block, Button, Letter

_RED_INK = "#bf1f2c"


def as_html(letter: Letter) -> str:
    return _template().render(letter=letter, language=language_tag())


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
    environment.filters.update(words=_words, label=_label, with_sign=with_sign, macro_name=_macro_name, mailto=_mailto)
    environment.globals.update(COLOUR=COLOUR, RED_INK=_RED_INK, code_label=lambda: _("Code:"))
    return environment.get_template("letter.html")


def _macro_name(block: Block) -> str:
    return type(block).__name__.lower()


def _words(text: str) -> Markup:
    """Prose, with its cards in colour."""

    def coloured(card: re.Match[str]) -> str:
        red = f' class="red" style="color:{_RED_INK}"' if card["red"] else ""
        return f"<b{red}>{card[0]}</b>"

    ranks = "|".join(re.escape(rank_letter(rank)) for rank in RANKS)
    return Markup(re.sub(rf"\b(?:{ranks})(?:[♣♠]|(?P<red>[♦♥]))", coloured, html.escape(text)))


def _label(button: Button) -> Markup:
    """Its sentence, with the words to type in bold."""
    quoted = re.search(rf"[“„«»]\s?{re.escape(button.typed)}\s?[”“»«]", button.sentence)
    if quoted is None:
        return _words(button.sentence)
    before, typed, after = map(_words, button.sentence.partition(quoted[0]))
    return Markup("{}<b>{}</b>{}").format(before, typed, after)


def _mailto(button: Button) -> str:
    """A link that opens a reply with the words already typed."""
    token = button.address.rpartition("@")[0].rpartition("+")[2]
    subject = f"Parcellus%20%5B{token}%5D"
    return f"mailto:{quote(button.address, safe='@')}?subject={subject}&body={quote(button.typed)}%0D%0A"
