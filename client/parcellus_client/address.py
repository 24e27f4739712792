"""A server's URL, a token and a table's link, checked before anything is sent."""

import re
from urllib.parse import urlsplit

DEFAULT_URL = "http://127.0.0.1:8000"
# The `kind` of a club's link, for `split_link`.
CLUB_LINK = "clubs/join"


def server_url(text: str) -> str:
    """The one spelling of a server's URL, so that a saved token is found under it. Raises ValueError."""
    try:
        parts = urlsplit(text.strip())
        port = parts.port
    except ValueError:
        raise ValueError(f"The server's URL has a bad host or port. It should look like {DEFAULT_URL}.") from None
    if parts.username is not None:
        raise ValueError("The server's URL cannot hold a user name or password.")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ValueError(f"{text!r} is not a server's URL. It should look like {DEFAULT_URL}.")
    host = parts.netloc.lower()
    if port == {"http": 80, "https": 443}[parts.scheme]:
        host = host.rpartition(":")[0]
    return f"{parts.scheme}://{host}{parts.path.rstrip('/').removesuffix('/v1')}"


def bearer_token(text: str) -> str:
    """The token without outer space. Raises ValueError, which does not repeat it, if no header could carry it."""
    if not re.fullmatch(r"[!-~]+", text.strip()):
        raise ValueError("That is not a token: it is empty, or has a space or a character outside ASCII.")
    return text.strip()


def split_link(text: str, kind: str = "join") -> tuple[str, str]:
    """What stands before `/join/` or `/watch/` in a link, and its token, less the text round it. Takes a bare token."""
    before, found, rest = text.strip().lstrip("<(").rpartition(f"/{kind}/")
    if not found:
        return "", re.split(r"[?#\s]", rest)[0].rstrip(".,;:!)>/")
    word = re.split(r"""[\s<("'`“‘«]""", before)[-1]
    schemes = list(re.finditer("https?://", word, re.IGNORECASE))
    return word[schemes[-1].start() :] if schemes else word, re.split(r"[^0-9a-zA-Z]", rest)[0]
