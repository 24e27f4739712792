"""The form that starts a season."""

from dataclasses import replace
from math import ceil, comb

from flask import Blueprint, render_template, request
from werkzeug import Response

from parcellus_engine.rules.options import PRESETS

from ...clubs.club import club_of_organiser, members_of
from ...clubs.mates import without_notice
from ...games.setup.creation import DEFAULT_TURN_SECONDS
from ...games.setup.idempotency import fingerprint
from ...players.tokens import digest
from ...schemas.club_forms import ROUND_WAITS, SEASON_CLOCKS, SeasonChoices
from ...seasons import starting
from ...seasons.season import running_season, seasons_of_club
from ...wording.formats import roughly
from ...wording.labels import preset_name, preset_summary
from .. import forms, session
from .members_only import after_login, season_page_url

_RULE = "/clubs/<club_id>/new-season"
# What the form suggests: enough rounds to be a season, and few enough to end.
_FEWEST_SUGGESTED, _MOST_SUGGESTED = 3, 6

blueprint = Blueprint("new_season", __name__)


def rounds_to_meet(players: int) -> int:
    """No schedule lets every pair meet in fewer. A table with the house has one pair, and any other three."""
    with_house = -players % 3
    pairs_in_a_round = players - with_house
    return max(ceil(comb(players, 2) / pairs_in_a_round), players // 2)


@blueprint.get(_RULE)
@after_login
def new_season_page(club_id: str) -> str | Response:
    player = session.require_player()
    with session.store().read() as tx:
        running = running_season(tx, club_of_organiser(tx, club_id, player.id).id)
    return forms.go_to(season_page_url(running.id)) if running else _form(club_id)


def _form(club_id: str) -> str:
    store, player = session.store(), session.require_player()
    with store.history_lane.turn(player.id):
        with store.read() as tx:
            club, members = club_of_organiser(tx, club_id, player.id), members_of(tx, club_id)
            latest, _older = seasons_of_club(tx, club_id, player.id, 1)
            unreached = without_notice(tx, club_id)
        free = [it.player.name for it in members if not (it.sits_out or it.player.blocked)]
        ticked = request.form.getlist("players") if request.method == "POST" else free[: starting.MOST_PLAYERS]
        count = max(starting.FEWEST_PLAYERS, len(set(ticked) & set(free)))
        return render_template(
            "clubs/new_season.html",
            club=club,
            members=members,
            free=free,
            unreached=unreached,
            ticked=ticked,
            count=count,
            number=latest[0].number + 1 if latest else 1,
            to_meet=rounds_to_meet(count),
            rounds=min(max(rounds_to_meet(count), _FEWEST_SUGGESTED), _MOST_SUGGESTED),
            limits=starting,
            presets=[(preset, preset_name(preset), preset_summary(preset)) for preset in PRESETS],
            clocks=[(value, roughly(seconds)) for value, seconds in SEASON_CLOCKS.items()],
            waits=[(value, roughly(seconds)) for value, seconds in ROUND_WAITS.items()],
            usual_clock=str(DEFAULT_TURN_SECONDS),
        )


@blueprint.post(_RULE)
@after_login
@forms.refused_on(_form)
def start_season(club_id: str) -> Response:
    player, form = session.require_player(), forms.read(SeasonChoices())
    proposal = starting.SeasonProposal(
        name=form["name"],
        rounds=form["rounds"],
        players=tuple(form["players"]),
        round_seconds=form["wait"],
        rated=form["rated"],
        rules=replace(form["preset"], target=form["length"]),
        turn_seconds=form["clock"],
    )
    key = digest(f"{request.form['key']} {fingerprint(proposal)}") if request.form.get("key") else None
    return forms.go_to(season_page_url(starting.start_season(session.store(), club_id, player.id, proposal, key)))
