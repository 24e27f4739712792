"""What all pages share: their checks, their headers and the page for a refusal."""

from urllib.parse import quote

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response
from werkzeug.exceptions import NotFound

from ..refusals.channels import BadRequest, NothingThere, StaleForm, TooLarge
from ..responses import as_refusal
from ..schemas.forms import TARGETS
from ..wording import _
from ..wording.refusals import explain
from . import faces, forms, languages, session, template_words
from .api_facts import api_facts
from .clubs import club_page, invited, joining, managing, new_season, season_games, season_page
from .compression import compress_static
from .onward import login_url, onward, onward_or_home
from .pages import (
    address,
    front,
    game_lists,
    how_to_play,
    join,
    language,
    login,
    new_game,
    notifications,
    proposals,
    ratings,
    reference,
    settings,
    unsubscribe,
)
from .table import refilling, replay, review, routes, talk, watching, whole_story
from .table.seat_access import came_by_link

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # A table's address can be its secret.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# These pages lead a player to the table or the club that their form has just got them into.
_LEAD_ON = ("web.join", "web.clubs", "web.club_link", "web.club_invitation")


site = Blueprint("web", __name__, template_folder="templates", static_folder="static")
for blueprint in (
    front.blueprint,
    game_lists.blueprint,
    new_game.blueprint,
    address.blueprint,
    join.blueprint,
    login.blueprint,
    language.blueprint,
    faces.blueprint,
    settings.blueprint,
    notifications.blueprint,
    reference.blueprint,
    ratings.blueprint,
    routes.blueprint,
    talk.blueprint,
    watching.blueprint,
    whole_story.blueprint,
    replay.blueprint,
    review.blueprint,
    refilling.blueprint,
    how_to_play.blueprint,
    unsubscribe.blueprint,
    club_page.blueprint,
    managing.blueprint,
    joining.blueprint,
    invited.blueprint,
    new_season.blueprint,
    season_page.blueprint,
    season_games.blueprint,
):
    site.register_blueprint(blueprint)


# These are for the page for an unknown path too, which belongs to no blueprint.
_GLOBALS = {
    **template_words.GLOBALS,
    "login_url": login_url,
    "login_token": session.login_token,
    "page_language": languages.page_language,
    "switch_url": languages.switch_url,
    "faces_url": faces.faces_url,
}
site.record_once(lambda state: state.app.jinja_env.globals.update(_GLOBALS))


@site.context_processor
def _for_templates() -> dict[str, object]:
    return {
        "visitor": session.visitor,
        "form_token": session.form_token,
        "form_key": proposals.form_key,
        "reasons": forms.reasons(),
        "name_is_taken": forms.name_is_taken,
        "onward": onward,
        "targets": TARGETS,
        "needs_signup_code": bool(session.store().settings.signup_code),
    }


@site.before_app_request
def _page_for_unknown_path() -> Response | None:
    """An unknown path is problem+json, but for a browser outside the API."""
    if not isinstance(request.routing_exception, NotFound) or api_facts().owns(request.path):
        return None
    if "text/html" not in request.accept_mimetypes.values():
        return None
    languages.follow_browser()
    lost = NothingThere(_("There is no page at this address. If it came in a mail, part of it may be cut off."))
    return _finish(make_response(refused_page(lost)))


@site.before_request
def _guard() -> Response | None:
    languages.follow_browser()
    if forms.is_junk(request.get_data()):
        raise BadRequest(_("What was sent is not one of our forms."))
    if any("\0" in text for text in (request.path, *request.args.values(), *request.form.values())):
        raise BadRequest(_("What was sent holds a NUL, which is not text."))
    if not _is_file():
        languages.follow_reader()
    if request.method == "POST" and not _secret_in_address() and not session.form_is_ours():
        if session.form_predates_login():
            stays = request.blueprint in _LEAD_ON
            return forms.go_to(request.script_root + quote(request.path) if stays else onward_or_home())
        raise StaleForm(_("That form is out of date, or cookies are off. Go back, reload it and try again."))
    return None


def _is_file() -> bool:
    """It is the same for everyone."""
    return request.endpoint == "web.static" or request.blueprint == "web.faces"


def _secret_in_address() -> bool:
    """Another site cannot forge such a request, so it needs no cookie."""
    return came_by_link() or request.endpoint == "web.unsubscribe.unsubscribe"


@site.after_request
def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint not in (*front.INDEXED, "web.front.play_the_house"):
        response.headers["X-Robots-Tag"] = "noindex"
    if _is_file():
        compress_static(response)
    else:
        response.headers["Cache-Control"] = "no-store"
        session.set_cookies(response)
    return response


@site.errorhandler(Exception)
def refused_page(error: Exception) -> tuple[str, int, dict[str, str]]:
    languages.follow_browser()
    refusal = as_refusal(error)
    if isinstance(refusal, TooLarge):
        detail = _("That form holds over {size} KiB. Go back and shorten what you typed.", size=refusal.most_kib)
    else:
        detail = explain(refusal)
    return render_template("trouble.html", code=refusal.code, detail=detail), refusal.status, refusal.headers
