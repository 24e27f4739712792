"""The language being spoken, and looking a message up in it. It is not tied to a request, since mail has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import cast

from babel import Locale
from babel.support import LazyProxy


@dataclass(frozen=True, slots=True)
class Language:
    """`locale` gives lists, dates and durations, and `messages` everything else."""

    locale: Locale
    messages: NullTranslations


ENGLISH = Language(Locale("en", "GB"), NullTranslations())

_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def load_language(path: Path) -> Language:
    """From a gettext catalogue such as `de.po`. It is compiled in memory, so there is no second file to go stale."""
    from babel.messages import mofile, pofile  # Slow to import, and English needs neither.

    with path.open("rb") as file:
        catalogue = pofile.read_po(file, locale=path.stem, abort_invalid=True)
    mofile.write_mo(compiled := BytesIO(), catalogue)
    return Language(Locale.parse(path.stem), GNUTranslations(BytesIO(compiled.getvalue())))


def spoken() -> Language:
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def speak(language: Language) -> None:
    """Within `speaking`, until that ends. It is for work that learns only on its way whom it is for."""
    _spoken.set(language)


def _(message: str, /, **values: object) -> str:
    return spoken().messages.gettext(message).format(**values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """`context` tells a translator what a word or a part of a sentence is for."""
    return spoken().messages.pgettext(context, message).format(**values)


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    return spoken().messages.ngettext(one, several, n).format(n=n, **values)


def npgettext(context: str, one: str, several: str, n: int, /, **values: object) -> str:
    return spoken().messages.npgettext(context, one, several, n).format(n=n, **values)


def later(message: str, /) -> str:
    """For a message that is declared at import. It is looked up each time it is used, and its places are left open."""
    return cast(str, LazyProxy(lambda: spoken().messages.gettext(message), enable_cache=False))


def from_library(english: str, otherwise: str) -> str:
    """A library's own diagnosis says more than our general sentence can, but only to a reader of English."""
    return english if spoken().locale.language == "en" else otherwise
