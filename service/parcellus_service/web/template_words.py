"""The wording layer, for templates. A message may hold markup, and the values that are put into it are escaped."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from ..games.clocks.allowance import ABSENCE_ALLOWED
from ..games.clocks.deadlines import RATED_PAUSE
from ..wording import formats, labels, places, ratings, seats
from ..wording.cards import rank_letter
from ..wording.catalogues import language_codes, own_name
from ..wording.language import spoken

T = TypeVar("T")

_QUOTE_OUTSIDE_A_TAG = re.compile(r'"(?![^<]*>)')


def _filled(message: str, values: dict[str, object]) -> Markup:
    """A translation's quotation marks must not end the attribute that it stands in."""
    markup = Markup(_QUOTE_OUTSIDE_A_TAG.sub("&#34;", message))
    return markup.format(**values) if "{" in message else markup


def _gettext(message: str, /, **values: object) -> Markup:
    return _filled(spoken().messages.gettext(message), values)


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _filled(spoken().messages.pgettext(context, message), values)


def _ngettext(one: str, several: str, n: int, /, **values: object) -> Markup:
    return _filled(spoken().messages.ngettext(one, several, n), {"n": n, **values})


def _all_of(items: Iterable[T], macro: Callable[[T], str]) -> Markup:
    return Markup(formats.all_of(escape(macro(item)) for item in items))


def _one_of(items: Iterable[T], macro: Callable[[T], str]) -> Markup:
    return Markup(formats.one_of(escape(macro(item)) for item in items))


def language_tag(*, with_region: bool = False) -> str:
    locale = spoken().locale
    return "-".join(filter(None, (locale.language, locale.script, locale.territory if with_region else None)))


def isolated(name: str) -> Markup:
    """A name that is written right to left must not turn the sentence round."""
    return Markup("<bdi>{}</bdi>").format(name)


def _signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "±0"


def _compact_json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)


# Globals rather than context, so that imported macros have them too.
GLOBALS = {
    "_": _gettext,
    "pgettext": _pgettext,
    "ngettext": _ngettext,
    "all_of": _all_of,
    "one_of": _one_of,
    "language_tag": language_tag,
    "language_codes": language_codes,
    "own_name": own_name,
    "rank_letter": rank_letter,
    "isolated": isolated,
    "compact_json": _compact_json,
    "percent": formats.percent,
    "signed": _signed,
    "roughly": formats.roughly,
    "time_left": formats.time_left,
    "day": formats.day,
    "padded_moment": formats.padded_moment,
    "dated_moment": formats.dated_moment,
    "labels": labels,
    "seat_words": seats,
    "place_words": places,
    "rating_words": ratings,
    "absence_days": ABSENCE_ALLOWED.days,
    "rated_pause_days": RATED_PAUSE.days,
}
