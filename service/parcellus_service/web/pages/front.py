"""The front page: for a newcomer what Parcellus is, and for a player their games."""

from flask import Blueprint, Response, render_template, request, url_for
from werkzeug import Response as Redirect

from parcellus_engine.bots import BOTS, PREFIX
from parcellus_engine.rules.options import Rules

from ...games.setup.creation import Proposal
from ...schemas.forms import TARGETS
from ...schemas.players import NewPlayer
from .. import forms, session, signup
from . import proposals
from .game_lists import my_games

# The pages that robots may index.
INDEXED = ("web.front.front_page", "web.how_to_play.rules_page", "web.reference.reference_page")
_GENTLEST = tuple(PREFIX + level for level in BOTS)[:2]
# The house is never kept waiting, so there is no clock.
_HOUSE_GAME = Proposal(_GENTLEST, Rules(target=TARGETS["short"]), turn_seconds=None)

blueprint = Blueprint("front", __name__)


@blueprint.get("/")
def front_page() -> str:
    player = session.visitor()
    return my_games(player) if player else render_template("front.html")


@blueprint.post("/")
@forms.refused_on(front_page)
def play_the_house() -> Redirect:
    player, token = session.visitor(), None
    with session.store().write() as tx:
        if player is None:
            player, token = signup.sign_up(tx, **forms.read(NewPlayer(only=["name"])))
        table = proposals.start(tx, player.id, _HOUSE_GAME, request.form.get("key"))
    if token:
        session.remember(token)
    return forms.go_to(table)


@blueprint.get("/robots.txt")
def robots() -> Response:
    allowed = [*(f"{url_for(endpoint)}$" for endpoint in INDEXED), url_for("web.static", filename="")]
    # Some chat apps ask before they draw a preview. The page itself says that it is not to be indexed.
    allowed += (url_for(it, token="-").removesuffix("-") for it in ("web.join.join_page", "web.club_link.join_page"))
    lines = ["User-agent: *", *(f"Allow: {url}" for url in allowed), f"Disallow: {url_for('web.front.front_page')}"]
    return Response("".join(f"{line}\n" for line in lines), mimetype="text/plain")
