"""The cards' faces for a language that has letters of its own. The English ones are drawn in deck.svg."""

import re
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, request, url_for
from markupsafe import escape
from werkzeug import Response

from parcellus_engine.rules.cards import RANKS

from ..wording.cards import rank_letter
from ..wording.catalogues import code_for, language_of
from ..wording.language import speaking
from .languages import page_language

_DECK = Path(__file__).with_name("static") / "deck.svg"
_DRAWN_RANK = re.compile(rf'<path id="r({"|".join(RANKS)})"[^>]*/>')
_FONTS = "system-ui, -apple-system, Segoe UI, Roboto, Noto Sans, sans-serif"
_KEPT_SECONDS = 24 * 3600

blueprint = Blueprint("faces", __name__)


def faces_url() -> str | None:
    """A stylesheet that changes the deck, if the page's language needs one."""
    code = page_language()
    return url_for("web.faces.sheet", language=code) if _letters(code) != tuple(RANKS) else None


@blueprint.get("/faces.css")
def sheet() -> Response:
    url = url_for("web.faces.deck", language=code_for(request.args.get("language", "")))
    return _kept(f'.card:not(.back) {{ background-image: url("{url}"); }}\n', "text/css")


@blueprint.get("/faces.svg")
def deck() -> Response:
    return _kept(_deck_with(_letters(request.args.get("language", ""))), "image/svg+xml")


def _kept(content: str, mimetype: str) -> Response:
    """It depends on its address alone, and not on who asks."""
    return Response(content, mimetype=mimetype, headers={"Cache-Control": f"public, max-age={_KEPT_SECONDS}"})


def _letters(code: str) -> tuple[str, ...]:
    with speaking(language_of(code)):
        return tuple(map(rank_letter, RANKS))


@lru_cache(maxsize=32)
def _deck_with(letters: tuple[str, ...]) -> str:
    """The numbers are set in type too, so that they match."""
    return _DRAWN_RANK.sub(lambda drawn: _in_type(drawn[1], letters[RANKS.index(drawn[1])]), _DECK.read_text("utf-8"))


def _in_type(rank: str, letter: str) -> str:
    """Its width is given, so that in any font it stays between the card's edge and the picture."""
    fit = f'textLength="{19 if len(letter) == 1 else 24}" lengthAdjust="spacingAndGlyphs"'
    font = f'font-family="{_FONTS}" font-size="30" font-weight="600"'
    return f'<text id="r{rank}" x="-36" y="-41" text-anchor="middle" {fit} {font}>{escape(letter)}</text>'
