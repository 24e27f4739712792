"""What all pages share: their guards, their headers and their way of saying no."""

import logging

from flask import Blueprint, make_response, render_template, request
from sqlalchemy import exc
from werkzeug import Response
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from ..notices.failures import whereabouts
from ..refusal import Refusal
from . import forms, session
from .pages import (
    front,
    game_lists,
    how_to_play,
    inviting,
    login,
    new_game,
    proposals,
    reference,
    settings,
    unsubscribe,
)
from .table import replay, routes

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # A table's address can be its secret.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_STATUS = {"unauthenticated": 401, "stale_form": 403, "not_found": 404, "invalid": 422, "rate_limited": 429}
# These hold their secret in the address, so another site cannot forge them, and they need no cookie.
_SECRET_IN_PATH = ("/t/", "/unsubscribe/")

log = logging.getLogger(__name__)

site = Blueprint("web", __name__, template_folder="templates", static_folder="static")
for pages in (
    front.pages,
    game_lists.pages,
    new_game.pages,
    inviting.pages,
    login.pages,
    settings.pages,
    reference.pages,
    routes.pages,
    replay.pages,
    how_to_play.pages,
    unsubscribe.pages,
):
    site.register_blueprint(pages)


@site.context_processor
def _for_templates() -> dict[str, object]:
    return {
        "visitor": session.visitor,
        "form_token": session.form_token,
        "form_key": proposals.form_key,
        "reasons": forms.reasons(),
        "targets": proposals.TARGETS,
        "needs_signup_code": bool(session.store().settings.signup_code),
    }


@site.before_app_request
def _lost_browser() -> Response | None:
    """An unknown path is problem+json, but for a browser outside the API."""
    if not isinstance(request.routing_exception, NotFound) or f"{request.path}/".startswith("/v1/"):
        return None
    if "text/html" not in request.accept_mimetypes.values():
        return None
    lost = Refusal("not_found", "There is no page at this address. If it came in a mail, part of it may be cut off.")
    return _finish(make_response(refused_page(lost)))


@site.before_request
def _guard() -> Response | None:
    request.max_content_length = 64 * 1024
    if any("\0" in text for text in (request.path, *request.args.values(), *request.form.values())):
        raise Refusal("invalid", "What was sent holds a NUL, which is not text.")
    if request.method == "POST" and not request.path.startswith(_SECRET_IN_PATH) and not session.form_is_ours():
        if session.form_predates_login():
            return forms.go_to("/")
        raise Refusal("stale_form", "That form is out of date, or cookies are off. Go back, reload it and try again.")
    return None


@site.after_request
def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.path not in front.INDEXED:
        response.headers["X-Robots-Tag"] = "noindex"
    if request.endpoint != "web.static":
        response.headers["Cache-Control"] = "no-store"
        session.set_cookies(response)
    return response


@site.errorhandler(Refusal)
def refused_page(refusal: Refusal) -> tuple[str, int, dict[str, str]]:
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else {}
    return (
        render_template("trouble.html", code=refusal.code, detail=refusal.detail),
        _STATUS.get(refusal.code, 409),
        headers,
    )


@site.errorhandler(Exception)
def _trouble(error: Exception) -> tuple[str, int]:
    if isinstance(error, RequestEntityTooLarge):
        code, detail, status = "invalid", "That form holds over 64 KiB. Go back and shorten what you typed.", 413
    elif isinstance(error, HTTPException):
        code, detail, status = "invalid", error.description or error.name, error.code or 400
    elif isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError):
        code, detail, status = "unavailable", "The server cannot use its database just now. Try again shortly.", 503
    else:
        log.error("Fault in %s %s: %s", request.method, request.url_rule, whereabouts(error))
        code, detail, status = "internal", "The server met a fault of its own, and has logged it.", 500
    return render_template("trouble.html", code=code, detail=detail), status
