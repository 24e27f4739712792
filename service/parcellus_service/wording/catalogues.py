"""The languages that there are: English, and one for each catalogue in `translations/`."""

from functools import cache
from pathlib import Path

from .language import ENGLISH, Language, load_language

FOLDER = Path(__file__).with_name("translations")


@cache
def language_codes() -> tuple[str, ...]:
    return ("en", *sorted(path.stem for path in FOLDER.glob("*.po")))


def language_of(code: str) -> Language:
    """English for a code whose catalogue has been taken away."""
    return _loaded(code) if code != "en" and code in language_codes() else ENGLISH


@cache
def _loaded(code: str) -> Language:
    return load_language(FOLDER / f"{code}.po")
