"""A list of e-mail addresses, as it is typed, or pasted from a mail program or a spreadsheet."""

import re
from collections.abc import Sequence

# A comma inside quotes belongs to a name, as in `"Lee, Ann" <ann@example.org>`.
_ENTRY = re.compile(r'(?:"[^"@]*"(?= *<)|[^,;\r\n\t，；、])+')
_NAMED = re.compile(r"(?<!\S)[^@<>]*<([^<>]*)>")
_ROUND_IT = '"“”„«»\ufeff\u200b'


def read_addresses(words: Sequence[str]) -> list[str]:
    """What is neither an address nor the name before one is kept, so that the server refuses it and nobody is lost."""
    found: list[str] = []
    for entry in _ENTRY.findall(" ".join(words)):
        bare = _NAMED.sub(r" \1 ", entry)
        found += [re.sub("(?i)^mailto:", "", part.strip(_ROUND_IT)) for part in bare.split()]
    return [address for address in found if address]
