"""The front page: for a newcomer what Parcellus is, and for a player their games."""

from flask import Blueprint, Response, render_template, request
from werkzeug import Response as Redirect

from parcellus_engine.bots import BOTS, PREFIX
from parcellus_engine.rules.options import Rules

from ...games.setup.creation import Proposal
from ...players.names import read_name
from .. import forms, session, signup
from . import proposals
from .game_lists import my_games

INDEXED = ("/", "/rules", "/docs")
_GENTLEST = tuple(PREFIX + level for level in BOTS)[:2]
# The house is never kept waiting, so there is no clock.
_HOUSE_GAME = Proposal(_GENTLEST, Rules(target=proposals.TARGETS["short"]), turn_seconds=None)

pages = Blueprint("front", __name__)


@pages.get("/")
def front_page() -> str:
    player = session.visitor()
    return my_games(player) if player else render_template("front.html")


@pages.post("/")
@forms.refused_on(front_page)
def play_the_house() -> Redirect:
    player, token = session.visitor(), None
    with session.store().write() as tx:
        if player is None:
            player, token = signup.sign_up(tx, **forms.read(name=read_name))
        table = proposals.start(tx, player.id, _HOUSE_GAME, request.form.get("key"))
    if token:
        session.remember(token)
    return forms.go_to(table)


@pages.get("/robots.txt")
def robots() -> Response:
    allowed = "".join(f"Allow: {path}$\n" for path in INDEXED)
    return Response(f"User-agent: *\n{allowed}Allow: /static/\nDisallow: /\n", mimetype="text/plain")
