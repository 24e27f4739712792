"""What all pages share: their guards, their headers and their way of saying no."""

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response
from werkzeug.exceptions import NotFound

from ..refusals.channels import BadRequest, NothingThere, StaleForm, TooLarge
from ..responses import as_refusal
from ..wording import _
from ..wording.refusals import explain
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
# These hold their secret in the address, so another site cannot forge them, and they need no cookie.
_SECRET_IN_PATH = ("/t/", "/unsubscribe/")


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
    lost = NothingThere(_("There is no page at this address. If it came in a mail, part of it may be cut off."))
    return _finish(make_response(refused_page(lost)))


@site.before_request
def _guard() -> Response | None:
    if any("\0" in text for text in (request.path, *request.args.values(), *request.form.values())):
        raise BadRequest(_("What was sent holds a NUL, which is not text."))
    if request.method == "POST" and not request.path.startswith(_SECRET_IN_PATH) and not session.form_is_ours():
        if session.form_predates_login():
            return forms.go_to("/")
        raise StaleForm(_("That form is out of date, or cookies are off. Go back, reload it and try again."))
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


@site.errorhandler(Exception)
def refused_page(error: Exception) -> tuple[str, int, dict[str, str]]:
    refusal = as_refusal(error)
    if isinstance(refusal, TooLarge):
        detail = _("That form holds over {size} KiB. Go back and shorten what you typed.", size=refusal.most_kib)
    else:
        detail = explain(refusal)
    return render_template("trouble.html", code=refusal.code, detail=detail), refusal.status, refusal.headers
