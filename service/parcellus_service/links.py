"""Taking the links out of text that a stranger may be shown, so that an invitation is no use for spam."""

import re
import unicodedata

# Mail programs also make links of bare hosts and addresses.
_LINK = re.compile(
    r"""
    :[/\\]{2} | \b(?:mailto|tel|sms|data|javascript):\S
    | [^\s.]\.[^\W\d_]{2} | [a-z0-9]。[a-z]{2}
    | \d\.\d{1,3}\.\d{1,3}\.\d
    """,
    re.VERBOSE | re.IGNORECASE,
)


def without_links(text: str) -> str:
    """One line, less every word that is or holds a link. It may be empty."""
    return " ".join(word for word in text.split() if not _LINK.search(_as_a_host_is_read(word)))


def _as_a_host_is_read(word: str) -> str:
    """Wide letters count as plain ones, and marks and joiners as nothing."""
    folded = unicodedata.normalize("NFKC", word.replace("…", " "))
    return "".join(char for char in folded if unicodedata.category(char) not in ("Cf", "Mn", "Mc"))
