"""The leaderboards, and a player's page."""

from flask import Blueprint, render_template

from ...ratings.leaderboard import leaderboard, profile_of
from .. import session

blueprint = Blueprint("ratings", __name__)


@blueprint.get("/leaderboard", endpoint="leaderboard")
def leaderboard_page() -> str:
    session.require_player()
    with session.store().read() as tx:
        return render_template("leaderboard.html", entries=leaderboard(tx, "human", 50)[0])


@blueprint.get("/players/<name>", endpoint="player")
def player_page(name: str) -> str:
    me = session.require_player()
    with session.store().read() as tx:
        return render_template("player.html", entry=profile_of(tx, me.id, name).entry)
