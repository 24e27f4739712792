"""The languages that there are: English, and one for each catalogue in `translations/`."""

import re
from functools import cache
from pathlib import Path

from babel import Locale

from ..refusals.values import UnknownLanguage
from .language import ENGLISH, Language, load_language

FOLDER = Path(__file__).with_name("translations")
# No browser sends so much, and the languages that are liked best come first.
_MOST_OF_HEADER = 500
_TAG = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{1,8}){0,4}")
_WISH = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q=(0(?:\.[0-9]*)?|1(?:\.0*)?)\s*)?")


@cache
def language_codes() -> tuple[str, ...]:
    return ("en", *sorted(path.stem for path in FOLDER.glob("*.po")))


def language_of(code: str) -> Language:
    """English for a code whose catalogue has been taken away."""
    return _loaded(code) if code != "en" and code in language_codes() else ENGLISH


def own_name(code: str) -> str:
    """What its speakers call it, as it stands in a list."""
    name = name_in_a_sentence(code)
    return name[0].upper() + name[1:]


def name_in_a_sentence(code: str) -> str:
    return _locale(code).display_name or code


def code_for(typed: str) -> str | None:
    """For a code in either case and with any region, or a language's name in any language that there is."""
    text = typed.strip().casefold()
    return _names(language_codes()).get(text) or _code_of_tag(text)


def read_language(typed: str) -> str:
    if code := code_for(typed):
        return code
    raise UnknownLanguage(typed)


def best_accepted(header: str) -> str:
    """The language that an `Accept-Language` likes best, or else English. What cannot be read is passed over."""
    weights: dict[str, float] = {}
    others = 0.0
    for wish in filter(None, map(_WISH.fullmatch, header[:_MOST_OF_HEADER].lower().split(","))):
        weight = float(wish[2] or 1)
        if wish[1] == "*":
            others = weight
        elif code := _code_of_tag(wish[1]):
            weights[code] = max(weight, weights.get(code, 0))
    weights |= {code: others for code in language_codes() if code not in weights}
    best = max(weights, key=weights.__getitem__)
    return best if weights[best] else "en"


def named_in(header: str) -> str | None:
    """The best of the languages that an `Accept-Language` names, if there is any."""
    wishes = filter(None, map(_WISH.fullmatch, header[:_MOST_OF_HEADER].lower().split(",")))
    named = [wish[0] for wish in wishes if _code_of_tag(wish[1]) and float(wish[2] or 1)]
    return best_accepted(",".join(named)) if named else None


def _code_of_tag(tag: str) -> str | None:
    """The closest that there is: `pt-br` finds `pt_BR`, or else `pt`, or else `pt_PT`."""
    if not _TAG.fullmatch(tag):
        return None
    parts, codes = re.split("[-_]", tag), {code.lower(): code for code in language_codes()}
    closer = (codes.get("_".join(parts[:length])) for length in range(len(parts), 0, -1))
    kindred = (code for code in codes.values() if code.startswith(f"{parts[0]}_"))
    return next(filter(None, closer), None) or next(kindred, None)


@cache
def _names(codes: tuple[str, ...]) -> dict[str, str]:
    return {(_locale(code).get_display_name(other) or code).casefold(): code for code in codes for other in codes}


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(code)


@cache
def _loaded(code: str) -> Language:
    return load_language(FOLDER / f"{code}.po")
