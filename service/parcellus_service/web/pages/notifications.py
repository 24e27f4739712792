"""What a browser needs to install the site and to get pushes: the manifest, the service worker and the switch."""

from pathlib import Path

from flask import Blueprint, jsonify, request, send_from_directory, url_for
from werkzeug import Response

from ...players import push
from ...refusals import Refusal
from ...responses import no_content
from ...schemas.checking import checked
from ...schemas.push import NewPushSubscription
from ...storage.push_key import public_half, push_key
from ...wording import _
from ...wording.catalogues import code_for
from ...wording.refusals import explain
from .. import languages, session
from ..template_words import language_tag

_STATIC = Path(__file__).parents[1] / "static"
_FELT = "#103f2e"

blueprint = Blueprint("notifications", __name__)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """A browser asks for it without cookies, so the page that links to it names the language."""
    languages.read_in(code_for(request.args.get("language", "")) or "en")
    home = url_for("web.front.front_page")
    response = jsonify(
        name="Parcellus",
        short_name="Parcellus",
        description=_("A card game for three, played a move at a time."),
        lang=language_tag(),
        id=home,
        start_url=home,
        scope=home,
        display="standalone",
        theme_color=_FELT,
        background_color=_FELT,
        icons=[_icon("icon-192.png", 192), _icon("icon-512.png", 512), _icon("icon-maskable.png", 512, "maskable")],
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Not among the static files, since a worker's scope is the folder that it comes from."""
    return send_from_directory(_STATIC, "service-worker.js")


@blueprint.get("/push")
def push_state() -> Response:
    """Scripts ask for this, so that the offer needs nothing of its page and costs it no query."""
    if session.visitor() is None:
        return no_content()
    with session.store().read() as tx:
        return jsonify(
            key=public_half(push_key(tx)),
            endpoints=[target.endpoint for target in push.subscriptions_made_with(tx, session.login_token())],
            worker=url_for("web.notifications.service_worker"),
            csrf=session.form_token(),
        )


@blueprint.post("/push")
def switch_push() -> Response | tuple[Response, int, dict[str, str]]:
    """With a subscription's `endpoint`, `p256dh` and `auth` it is on for this browser, and with none it is off."""
    store, token, form = session.store(), session.login_token(), request.form
    try:
        player = session.require_player()
        if "endpoint" in form:
            sent = {"endpoint": form["endpoint"], "keys": {name: form.get(name) for name in ("p256dh", "auth")}}
            push.subscribe(store, player.id, token, checked(NewPushSubscription(), sent), only_one=True)
        else:
            with store.write() as tx:
                push.unsubscribe_token(tx, token)
    except Refusal as refusal:
        return jsonify(reason=explain(refusal)), refusal.status, refusal.headers
    return no_content()


def _icon(file: str, size: int, purpose: str = "any") -> dict[str, str]:
    src = url_for("web.static", filename=file)
    return {"src": src, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
