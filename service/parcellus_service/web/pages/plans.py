"""A new game's form, put aside in a cookie while its sender confirms an address or logs in."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import parse_qsl

from flask import request
from werkzeug.datastructures import MultiDict

from ...games.setup.creation import DEFAULT_TURN_SECONDS
from ...games.talk.text import MAX_MESSAGE, MAX_TITLE
from ...schemas.forms import FRIEND
from .. import session
from . import proposals

_COOKIE = "parcellus_invite"
_KEPT_SECONDS = 7 * 24 * 3600
# For what a form leaves out, as the first release's for two addresses does.
_USUAL = {
    "seat1": FRIEND,
    "seat2": FRIEND,
    "length": "full",
    "rated": "no",
    "preset": "standard",
    "clock": str(DEFAULT_TURN_SECONDS),
}
# More would be refused in the end, and would not fit into a cookie.
_LONGEST = {**dict.fromkeys(_USUAL, 48), "friend1": 254, "friend2": 254, "title": MAX_TITLE, "note": MAX_MESSAGE}

Plan = MultiDict[str, str]


def posted_plan() -> Plan:
    return Plan({**_USUAL, **request.form.to_dict(), "key": proposals.form_key()[:32]})


def hold(plan: Plan) -> None:
    kept = {name: plan[name][:most] for name, most in {**_LONGEST, "key": 32}.items() if name in plan}
    packed = urlsafe_b64encode(json.dumps(kept, ensure_ascii=False).encode(errors="replace")).decode()
    session.keep(_COOKIE, packed.rstrip("="), _KEPT_SECONDS)


def held_plan() -> Plan | None:
    packed = session.cookie(_COOKIE)
    try:
        # The first release wrote it as a query string.
        held = dict(parse_qsl(packed)) if "&" in packed else json.loads(urlsafe_b64decode(packed + "=="))
        text = "".join(held.values()).encode()
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
    return Plan({**_USUAL, **held}) if "key" in held and b"\0" not in text else None


def drop_plan() -> None:
    session.keep(_COOKIE, None)
