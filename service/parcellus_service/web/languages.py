"""Which language a page is in: that of a mailed link's player, or of the logged-in player, or the browser's."""

from typing import cast
from urllib.parse import quote

from flask import g, request, url_for

from ..clubs.tokens import find_club_token
from ..games.address_languages import language_at_table, language_in_club, language_of_mailbox, own_language
from ..games.seat_tokens import find_seat_token
from ..wording.catalogues import best_accepted, language_codes, language_of, named_in
from ..wording.language import speak
from . import session
from .onward import onward
from .table.seat_access import came_by_link

# What was last read here. It serves a visitor with no account, and a page for which the database cannot be asked.
_COOKIE = "parcellus_language"
# A link may have been forwarded, so a choice made on its page holds for this browser alone. It names the language
# that it replaces, and so ends when the link's player chooses another.
_LINK_COOKIE = "parcellus_link_language"


def page_language() -> str:
    return cast(str, g.get("language", "en"))


def read_in(code: str) -> None:
    if code != page_language():
        speak(language_of(code))
    g.language = code


def follow_browser() -> None:
    """Unless the page has its language already. It asks nothing of the database."""
    if "language" not in g:
        kept = session.cookie(_COOKIE)
        read_in(kept if kept in language_codes() else best_accepted(request.headers.get("Accept-Language", "")))


def follow_reader() -> None:
    if mailed := _language_of_link():
        g.link_language = own = _known(mailed)
        replaced, _dot, chosen = session.cookie(_LINK_COOKIE).partition(".")
        read_in(chosen if replaced == own and chosen in language_codes() else own)
    elif not came_by_link() and session.login_token() and (visitor := session.peek_at_visitor()):
        if (own := _known(visitor.language)) != page_language() and request.blueprint == "web.front":
            session.keep(_COOKIE, own)
        read_in(own)


def keep_choice(code: str, instead_of: str | None = None) -> None:
    session.keep(_COOKIE, code)
    if instead_of in language_codes():
        session.keep(_LINK_COOKIE, f"{instead_of}.{code}")
    elif session.cookie(_LINK_COOKIE):
        session.keep(_LINK_COOKIE, None)


def switch_url(code: str) -> str:
    """For a link to the page that changes the language, and then leads back here."""
    if request.blueprint == "web.language":
        back, replaced = onward(), request.args.get("instead_of")
    else:
        back, replaced = _way_back(), g.get("link_language")
    return url_for("web.language.language_page", to=code, instead_of=replaced, next=back)


def _way_back() -> str | None:
    """A form's answer may be at an address that takes only forms."""
    if request.method != "GET" and not came_by_link():
        return onward()
    query = f"?{request.query_string.decode('latin-1')}" if request.query_string else ""
    return request.script_root + quote(request.path) + query


def _known(code: str) -> str:
    return code if code in language_codes() else "en"


def _language_of_link() -> str | None:
    """That of the mail in which this page's link came, unless that was only the inviter's and the browser names one."""
    if not came_by_link() and request.blueprint not in ("web.club_invitation", "web.unsubscribe"):
        return None
    path = request.view_args or {}
    browser = named_in(request.headers.get("Accept-Language", ""))
    with session.store().read() as tx:
        if came_by_link():
            if (seat := find_seat_token(tx, path["key"], "link")) is None:
                return None
            return own_language(tx, seat.address) or browser or language_at_table(tx, seat.game_id, seat.address)
        if request.blueprint == "web.unsubscribe":
            return language_of_mailbox(tx, path["mailbox_id"])
        if (link := find_club_token(tx, path["token"], "link")) is None:
            return None
        return own_language(tx, link.address) or browser or language_in_club(tx, link.club_id, link.address)
