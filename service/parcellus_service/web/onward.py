"""Where a visitor was going when they had to log in, or to confirm an address. It travels as `next` in the query."""

import re
from urllib.parse import quote

from flask import request, url_for

# One of our own paths. A browser takes // and /\ for another host, and drops tabs and line ends before it looks.
_PATH = re.compile(r"/(?![/\\])[!-\[\]-~]{0,500}")


def onward() -> str | None:
    wanted = request.args.get("next", "")
    return wanted if _PATH.fullmatch(wanted) and wanted.startswith(url_for("web.front.front_page")) else None


def onward_or_home() -> str:
    return onward() or url_for("web.front.front_page")


def login_url() -> str:
    """For a link that leads back to this page."""
    if request.blueprint in ("web.login", "web.front") or request.endpoint is None:
        return url_for("web.login.login_page", next=onward())
    query = f"?{request.query_string.decode('latin-1')}" if request.query_string else ""
    return url_for("web.login.login_page", next=request.script_root + quote(request.path) + query)
