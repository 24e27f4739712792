"""The one form that starts a game with others. It needs only a name, but for inviting by address."""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.options import PRESETS

from ...games.account_changes import change_player_in
from ...games.setup.creation import DEFAULT_TURN_SECONDS, Proposal
from ...games.setup.offers import LINK, LOBBY
from ...players.player import Player
from ...ratings.terms import check_may_be_rated
from ...refusals.games import InviterNotConfirmed
from ...refusals.players import NameTaken
from ...schemas.forms import CLOCKS, FRIEND, OPPONENTS, PLAYED, FirstGame, GameChoices
from ...storage.store import Transaction
from ...wording import _
from ...wording.formats import roughly
from ...wording.labels import preset_name, preset_summary
from .. import forms, session, signup
from . import address, plans, proposals, sitters

blueprint = Blueprint("new_game", __name__)


@blueprint.get("/invite", endpoint="invite_page")
@blueprint.get("/new")
def new_game_page() -> str:
    player = session.visitor()
    by_address = request.path == "/invite"
    with session.store().read() as tx:
        choices = sitters.choices_for(tx, player)
    return render_template(
        "new_game.html",
        player=player,
        plan=plans.held_plan() or {},
        suggested=_suggested(),
        first_choice=LOBBY if "open" in request.args else FRIEND if by_address else LINK,
        presets=[(preset, preset_name(preset), preset_summary(preset)) for preset in PRESETS],
        clocks=[(value, roughly(seconds) if seconds else _("No clock")) for value, seconds in CLOCKS.items()],
        usual_clock=str(DEFAULT_TURN_SECONDS),
        **choices,
    )


@blueprint.post("/invite", endpoint="invite")
@blueprint.post("/new")
@forms.refused_on(new_game_page)
def start_game() -> Response | str:
    player, plan, asked = session.visitor(), plans.posted_plan(), request.form.get("do")
    if asked == "friends":
        # From the front page, with what was typed there. The player is made with the game.
        return new_game_page()
    if asked == "drop":
        plans.drop_plan()
        return forms.go_to(url_for("web.front.front_page"))
    if asked == "log_in":
        plans.hold(plan)
        return forms.go_to(url_for("web.login.login_page", next=url_for("web.new_game.new_game_page")))
    by_address = any(plan[f"seat{n}"] == FRIEND and "@" in plan.get(f"friend{n}", "") for n in (1, 2))
    needs_address = by_address and not (player and player.email_confirmed)
    own, token = _about_me(player, needs_address, plan), None
    proposal, friends = _proposal_in(plan)
    with session.store().write() as tx:
        if player is None:
            player, token = _sign_up(tx, own["name"], plan)
        sitters.check_friends(tx, friends, player, own.get("email") or player.confirmed_key)
        if needs_address:
            change_player_in(tx, player.id, {"email": own["email"]})
        onward = url_for("web.new_game.code_page") if needs_address else _start(tx, player, plan, proposal, friends)
    if token:
        session.remember(token)
    if needs_address:
        plans.hold(plan)
    return forms.go_to(onward)


@blueprint.get("/invite/code")
def code_page() -> str | Response:
    player = session.require_player()
    if plans.held_plan() and player.email and not player.email_confirmed:
        return _code_form()
    return forms.go_to(url_for("web.new_game.new_game_page"))


def _code_form() -> str:
    player, plan = session.require_player(), plans.held_plan() or plans.Plan()
    friends = [plan.get(f"friend{seat}") for seat in (1, 2) if plan.get(f"seat{seat}") == FRIEND]
    return render_template("invite_code.html", friends=list(filter(None, friends)), **address.facts_of(player))


@blueprint.post("/invite/code")
@forms.refused_on(_code_form)
def confirm_and_start() -> Response:
    player, plan = session.require_player(), plans.held_plan()
    if plan is None or player.email is None:
        return forms.go_to(url_for("web.front.front_page"))
    if request.form.get("do") == "again":
        address.send_code_again(player)
        return forms.go_to(url_for("web.new_game.code_page", done="again"))
    if not player.email_confirmed and (login := address.confirm(player, url_for("web.new_game.new_game_page"))):
        return login
    with session.store().write() as tx:
        return forms.go_to(_start(tx, player, plan, *_proposal_in(plan)))


def _suggested() -> dict[str, str]:
    """What a link from a leaderboard or a player's page fills in."""
    fields = {"rated": "yes"} if request.args.get("rated") == "yes" else {}
    if opponent := request.args.get("opponent"):
        is_house = opponent.startswith(PREFIX) and opponent in OPPONENTS
        fields |= {"seat1": opponent} if is_house else {"seat1": FRIEND, "friend1": opponent}
    return fields


def _proposal_in(plan: plans.Plan) -> tuple[Proposal, dict[str, str]]:
    """With the people whom it names, by field."""
    form = forms.read(GameChoices(exclude=_unused(plan)), form=plan)
    opponents, friends = [], {}
    for seat in (1, 2):
        choice = form[f"seat{seat}"]
        opponents.append(sitters.opponent_in(choice, form.get(f"friend{seat}")))
        if choice == FRIEND or choice.startswith(PLAYED):
            friends[f"friend{seat}" if choice == FRIEND else f"seat{seat}"] = opponents[-1]
    rules = replace(form["preset"], target=form["length"])
    if form["rated"]:
        # Starting the game would refuse this too, but maybe only after a wait for a code.
        check_may_be_rated(rules, form["clock"])
    terms = rules, form["clock"], None, form["title"], form["note"]
    return Proposal(tuple(opponents), *terms, on_decline="reopen", rated=form["rated"]), friends


def _unused(plan: plans.Plan) -> list[str]:
    return [f"friend{seat}" for seat in (1, 2) if plan[f"seat{seat}"] != FRIEND]


def _about_me(player: Player | None, needs_address: bool, plan: plans.Plan) -> dict[str, str]:
    """The rest of the form is checked with it, so that every fault is shown at once."""
    known = [*(["name"] if player else []), *([] if needs_address else ["email"])]
    own: dict[str, str] = forms.read(FirstGame(exclude=[*known, *_unused(plan)]), form=plan)
    if needs_address and not own["email"]:
        forms.show_beside("email", _("To invite by address we need yours too. “Send a link” needs none."))
        raise InviterNotConfirmed("")
    return own


def _sign_up(tx: Transaction, name: str, plan: plans.Plan) -> tuple[Player, str]:
    try:
        return signup.sign_up(tx, name)
    except NameTaken:
        # The page then offers logging in, which leads back to this form.
        plans.hold(plan)
        raise


def _start(tx: Transaction, player: Player, plan: plans.Plan, proposal: Proposal, friends: dict[str, str]) -> str:
    with proposals.reasons_beside(friends):
        table = proposals.start(tx, player.id, proposal, plan["key"])
    if plans.held_plan():
        plans.drop_plan()
    return table
