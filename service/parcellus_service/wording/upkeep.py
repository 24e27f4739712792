"""Bringing the catalogues into line with the source. `make messages` runs this, and the server never does."""

import sys
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from .catalogues import FOLDER

# The other headers hold dates and versions, which would change with every run.
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _Steady(Catalog):
    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in _HEADERS]


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, messages: Iterable[Message]) -> int:
    """Starts the catalogue if there is none. Returns how many messages are left to translate."""
    old = read_catalogue(path) if path.exists() else Catalog()
    comment = f"# Parcellus in {Locale.parse(path.stem).english_name}. See docs/languages.md."
    new = _Steady(locale=path.stem, header_comment=comment, fuzzy=False)
    for source in sorted((it for it in messages if it.id), key=lambda it: (_english(it), it.context or "")):
        had = old.get(source.id, source.context)
        if had is None or had.pluralizable != source.pluralizable:
            had = Message(source.id, ("",) * new.num_plurals if source.pluralizable else "")
        flags = ["fuzzy"] if had.fuzzy or _english(had) != _english(source) else []
        message = new.add(source.id, had.string, flags=flags, user_comments=had.user_comments, context=source.context)
        message.flags = set(flags)
    write_po(written := BytesIO(), new, width=120)
    path.write_bytes(written.getvalue())
    return sum(it.fuzzy or not all(_forms(it.string)) for it in new if it.id)


def _english(message: Message) -> tuple[str, ...]:
    return _forms(message.id)


def _forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def main(template: str, *new_codes: str) -> None:
    try:
        started = {FOLDER / f"{Locale.parse(code.replace('-', '_'))}.po" for code in new_codes}
    except (ValueError, UnknownLocaleError):
        sys.exit("LANGUAGE must be a language's code, such as fr or pt_BR.")
    if FOLDER / "en.po" in started:
        sys.exit("The source is in English, which needs no catalogue.")
    messages = list(read_catalogue(Path(template)))
    for path in sorted({*FOLDER.glob("*.po"), *started}):
        print(f"{path.name}: {update(path, messages)} left to translate")


if __name__ == "__main__":
    main(*sys.argv[1:])
