"""A season: my games, the standings, and the games of one round at a time."""

from contextlib import suppress

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...clubs.club import club_of_organiser, members_of
from ...refusals.seasons import SeasonOver
from ...seasons import entrants, sheets
from ...seasons.ending import end_season
from ...seasons.season import season_of_member
from ...seasons.view import SeasonGame, SeasonView, view_season
from ...wording.season_news import points_text
from .. import forms, session
from .members_only import after_login, pressed, season_page_url

_RULE = "/seasons/<season_id>"

blueprint = Blueprint("seasons", __name__)


def own_games(season: SeasonView) -> list[tuple[int, SeasonGame]]:
    """With their rounds, newest first: mine of this round, and any earlier one that is still open."""
    return [
        (it.number, game)
        for it in reversed(season.rounds)
        for game in it.games
        if game.your_seat is not None and (it.number == season.round or game.status == "playing")
    ]


@blueprint.get(_RULE)
@after_login
def season(season_id: str) -> str:
    return _page(season_id)


def _page(season_id: str) -> str:
    store, player = session.store(), session.require_player()
    shown = view_season(store, season_id, player.id)
    number = max(1, min(shown.round, request.args.get("round", shown.round, type=int)))
    with store.history_lane.turn(player.id), store.read() as tx:
        members = [] if shown.finished_at else members_of(tx, shown.club.id)
    playing = {row.player for row in shown.standings}
    with store.history_lane.turn(player.id):
        return render_template(
            "clubs/season.html",
            player=player,
            season=shown,
            own_games=[] if shown.finished_at else own_games(shown),
            round=shown.rounds[number - 1] if shown.rounds else None,
            onlookers=[it.player.name for it in members if it.player.id not in playing],
            points=points_text,
        )


@blueprint.post(_RULE)
@after_login
@forms.refused_on(_page)
def sit_out(season_id: str) -> Response:
    player = session.require_player()
    if pressed() in ("sit_out", "play"):
        with session.store().write() as tx:
            entrants.sit_out(tx, season_id, player.id, out=pressed() == "sit_out")
    return forms.go_to(url_for("web.seasons.season", season_id=season_id, _anchor="own-part"))


@blueprint.get(f"{_RULE}/<any(standings, games):sheet>.csv")
@after_login
def download(season_id: str, sheet: str) -> Response:
    shown = view_season(session.store(), season_id, session.require_player().id)
    made = sheets.standings_sheet(shown) if sheet == "standings" else sheets.games_sheet(shown)
    return Response(made.content, headers=made.headers)


@blueprint.get(f"{_RULE}/end")
@after_login
def end_page(season_id: str) -> str | Response:
    player = session.require_player()
    with session.store().read() as tx:
        found = season_of_member(tx, season_id, player.id)
        club_of_organiser(tx, found.club_id, player.id)
    if found.finished_at:
        return forms.go_to(season_page_url(season_id))
    return render_template("clubs/end_season.html", season=found)


@blueprint.post(f"{_RULE}/end")
@after_login
def end(season_id: str) -> Response:
    with suppress(SeasonOver):
        end_season(session.store(), season_id, session.require_player().id)
    return forms.go_to(season_page_url(season_id))
