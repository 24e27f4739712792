"""The way in to a page that only a club's members see."""

from collections.abc import Callable
from functools import wraps

from flask import request, url_for
from flask.typing import ResponseReturnValue

from .. import forms, session
from ..onward import login_url


def after_login(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """Mail links to these pages, so whoever is not logged in does that first, and comes back."""

    @wraps(view)
    def guarded(**values: str) -> ResponseReturnValue:
        return view(**values) if session.visitor() else forms.go_to(login_url())

    return guarded


def club_page_url(club_id: str, done: str | None = None, anchor: str | None = None) -> str:
    return url_for("web.clubs.club", club_id=club_id, done=done, _anchor=anchor)


def season_page_url(season_id: str) -> str:
    return url_for("web.seasons.season", season_id=season_id)


def pressed() -> str | None:
    """Which of a page's forms or buttons was sent."""
    return request.form.get("do")
