"""Finding the words for a notice at the moment of sending, or that it has lost its point."""

import pkgutil
from importlib import import_module

from ...notices.claims import Notice
from ...storage.store import Transaction
from .. import letters
from ..letters.declaring import LETTERS
from ..letters.letter import Letter

# Letters declare themselves, so there is no list to keep.
for _module in pkgutil.iter_modules(letters.__path__):
    import_module(f"{letters.__name__}.{_module.name}")


def compose(tx: Transaction, notice: Notice) -> Letter | None:
    return LETTERS[type(notice.details)](tx, notice, notice.details)
