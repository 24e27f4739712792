"""The form for any game: friends, open seats and house bots, with the rules and the clock."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from werkzeug import Response

from parcellus_engine.rules.options import PRESETS

from ...games.setup.creation import DEFAULT_TURN_SECONDS, Proposal
from ...schemas.forms import CLOCKS, OPPONENTS, GameChoices
from ...wording import _
from ...wording.formats import roughly
from ...wording.labels import preset_name, preset_summary
from ...wording.seats import opponent_choice
from .. import forms, session
from . import proposals

blueprint = Blueprint("new_game", __name__)


@blueprint.get("/new")
def new_game_page() -> str:
    return render_template(
        "new_game.html",
        player=session.require_player(),
        opponents=[(opponent, opponent_choice(opponent)) for opponent in OPPONENTS],
        first_choice="open" if "open" in request.args else "friend",
        presets=[(preset, preset_name(preset), preset_summary(preset)) for preset in PRESETS],
        clocks=[(value, roughly(seconds) if seconds else _("No clock")) for value, seconds in CLOCKS.items()],
        usual_clock=str(DEFAULT_TURN_SECONDS),
    )


@blueprint.post("/new")
@forms.refused_on(new_game_page)
def start_game() -> Response:
    player = session.require_player()
    unused = [f"friend{seat}" for seat in (1, 2) if request.form.get(f"seat{seat}") != "friend"]
    form = forms.read(GameChoices(exclude=unused))
    friends = {field: form[field] for field in ("friend1", "friend2") if field in form}
    opponents = tuple(form.get(f"friend{seat}", form[f"seat{seat}"]) for seat in (1, 2))
    proposal = Proposal(opponents, replace(form["preset"], target=form["length"]), form["clock"])
    with proposals.reasons_beside(friends), session.store().write() as tx:
        return forms.go_to(proposals.start(tx, player.id, proposal, request.form.get("key")))
