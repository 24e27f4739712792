"""What a name may be, and when two names are the same."""

import unicodedata

from ..refusals.values import NameCharacter, NameLength, NameReserved

MAX_LENGTH = 32
FORMER_PLAYER = "Former player"
RESERVED = {"open", FORMER_PLAYER.lower()}
# Unicode counts these as letters or marks, but they draw nothing.
_INVISIBLE = {0x34F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFFA0, *range(0x180B, 0x1810), *range(0xFE00, 0xFE10)}
_INVISIBLE.update(range(0xE0100, 0xE01F0))


def read_name(text: str) -> str:
    """The name as it will be shown. Raises `BadValue`."""
    name = unicodedata.normalize("NFC", text.strip())
    if not 1 <= len(name) <= MAX_LENGTH:
        raise NameLength(MAX_LENGTH)
    for place, char in enumerate(name):
        if not _allowed(char, first=place == 0):
            raise NameCharacter(char)
    if name_key(name) in RESERVED:
        raise NameReserved(name)
    return name


def name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def _allowed(char: str, first: bool) -> bool:
    if ord(char) in _INVISIBLE:
        return False
    # Many scripts write their vowels as marks on a letter.
    mark = unicodedata.category(char) in ("Mn", "Mc")
    return char.isalpha() or char.isdecimal() or char in "_-. " or ((mark or char in "'’") and not first)
