"""Who is logged in. The login cookie holds an ordinary token, so it is listed and revoked like any other."""

import hmac
import secrets
from typing import cast

from flask import current_app, g, request
from werkzeug import Response

from ..games.thinking.thinker import Thinker
from ..players.player import Player, get_player
from ..players.tokens import token_holder
from ..refusals.channels import Unauthenticated
from ..storage.store import Store, Transaction
from ..wording import _

LOGIN_COOKIE = "parcellus"
_FORM_COOKIE = "parcellus_form"
# The longest that browsers allow. Each visit starts it again.
_COOKIE_SECONDS = 400 * 24 * 3600


def store() -> Store:
    return cast(Store, current_app.extensions["parcellus"])


def thinker() -> Thinker:
    return cast(Thinker, current_app.extensions["parcellus_thinker"])


def visitor() -> Player | None:
    return _renewed(peek_at_visitor())


def peek_at_visitor() -> Player | None:
    """It does not renew the login's cookie, since some pages must set none."""
    if "visitor" not in g:
        with store().read() as tx:
            _look_up(tx)
    return cast(Player | None, g.visitor)


def visitor_in(tx: Transaction) -> Player | None:
    """For a caller who has a connection already, and must not wait for a second."""
    if "visitor" not in g:
        _look_up(tx)
    return _renewed(g.visitor)


def _look_up(tx: Transaction) -> None:
    player_id = request.environ["parcellus.player"] = token_holder(tx, token) if (token := login_token()) else None
    g.visitor = get_player(tx, player_id) if player_id else None


def _renewed(player: Player | None) -> Player | None:
    if player:
        _cookies().setdefault(LOGIN_COOKIE, (login_token(), _COOKIE_SECONDS))
    return player


def require_player() -> Player:
    if player := visitor():
        return player
    raise Unauthenticated(_("This page is for players. Log in, or start a game from the front page."))


def login_token() -> str:
    return cookie(LOGIN_COOKIE)


def cookie(name: str) -> str:
    return request.cookies.get(_on_this_site(name), "")


def remember(token: str | None) -> None:
    """Log this browser in, or with None out."""
    keep(LOGIN_COOKIE, token)
    if token is None:
        keep(_FORM_COOKIE, None)


def keep(name: str, value: str | None, seconds: int = _COOKIE_SECONDS) -> None:
    """Set a cookie, or with None remove it."""
    _cookies()[name] = value, seconds


def form_token() -> str:
    """For the hidden field `csrf`. It is tied to the login, or before that to a cookie of its own."""
    seed = login_token() or cookie(_FORM_COOKIE)
    return _signed(seed or _cookies().setdefault(_FORM_COOKIE, (secrets.token_urlsafe(16), _COOKIE_SECONDS))[0])


def form_is_ours() -> bool:
    return request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site") and _form_holds(form_token())


def form_predates_login() -> bool:
    """As when a second tap follows the one that logged the browser in."""
    seed = cookie(_FORM_COOKIE)
    return bool(seed and login_token()) and _form_holds(_signed(seed))


def set_cookies(response: Response) -> None:
    secure = request.is_secure or store().settings.public_url.startswith("https:")
    # With no slash at its end, since the public URL has none.
    path = request.script_root or "/"
    for name, (value, seconds) in _cookies().items():
        key, age = _on_this_site(name), seconds if value else 0
        response.set_cookie(key, value or "", max_age=age, path=path, httponly=True, samesite="Lax", secure=secure)


def _on_this_site(name: str) -> str:
    """A site under /cards is also sent the cookies of one at the host's root, and must not take them for its own."""
    return name + request.script_root.replace("/", ".")


def _signed(seed: str | None) -> str:
    return hmac.new(store().settings.secret_key, f"form:{seed}".encode(errors="replace"), "sha256").hexdigest()[:32]


def _form_holds(token: str) -> bool:
    return hmac.compare_digest(request.form.get("csrf", "").encode(errors="replace"), token.encode())


def _cookies() -> dict[str, tuple[str | None, int]]:
    return cast(dict[str, tuple[str | None, int]], g.setdefault("cookies", {}))
