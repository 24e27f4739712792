"""Routes for seasons."""

from typing import Any

from ..schemas.seasons import NewSeason, season_proposal_in
from ..seasons import ending, entrants, sheets, starting
from ..seasons.season import seasons_of_club
from ..seasons.view import summary, view_season
from . import queries
from .outputs.seasons import GAMES_CSV, STANDINGS_CSV, Season, SeasonsPage
from .routing import IDEMPOTENCY_KEY, Call, Routes

routes = Routes("Seasons")


@routes.add(
    "POST",
    "/v1/clubs/<club_id>/seasons",
    Season,
    status=201,
    body=NewSeason(),
    headers={IDEMPOTENCY_KEY: "A repeat with my same key and body returns the same season; another body is refused."},
    refusals=("not_organiser", "season_running", "too_many"),
)
def start_season(call: Call, club_id: str) -> Any:
    """Start a season in a club that I organise

    I need not play in it. Its first round is dealt at once, and each further one when the last has ended or after
    `round_seconds`. A club has one season at a time.
    """
    proposal, key = season_proposal_in(call.body), call.idempotency_key()
    season_id = starting.start_season(call.store, club_id, call.player_id, proposal, key)
    call.answer_headers["Location"] = f"{call.request.script_root}/v1/seasons/{season_id}"
    return get_season(call, season_id)


@routes.add("GET", "/v1/clubs/<club_id>/seasons", SeasonsPage, query=queries.SeasonsQuery())
def list_seasons(call: Call, club_id: str) -> Any:
    """A club's seasons, newest first"""
    with call.store.read() as tx:
        seasons, cursor = seasons_of_club(tx, club_id, call.player_id, call.query["limit"], call.query.get("cursor"))
    return {"seasons": [summary(season) for season in seasons], "next": cursor}


@routes.add("GET", "/v1/seasons/<season_id>", Season)
def get_season(call: Call, season_id: str) -> Any:
    """A season of a club of mine, with its games and standings"""
    return view_season(call.store, season_id, call.player_id)


@routes.add("GET", "/v1/seasons/<season_id>/standings.csv", None, csv=STANDINGS_CSV)
def export_standings(call: Call, season_id: str) -> Any:
    """A season's standings, for a spreadsheet

    UTF-8 with a byte order mark. Text that would be read as a formula, a number or a date has an apostrophe in front.
    """
    return sheets.standings_sheet(view_season(call.store, season_id, call.player_id))


@routes.add("GET", "/v1/seasons/<season_id>/games.csv", None, csv=GAMES_CSV)
def export_season_games(call: Call, season_id: str) -> Any:
    """A season's games, for a spreadsheet

    Written as the standings are, with a line for each game. `winner` is a name, and `status` may be `paused`.
    """
    return sheets.games_sheet(view_season(call.store, season_id, call.player_id))


@routes.add("POST", "/v1/seasons/<season_id>/end", Season, refusals=("not_organiser", "season_over"))
def end_season(call: Call, season_id: str) -> Any:
    """End a season early

    Only the organiser may. No more rounds start. Games that are under way go on, but do not count for the season.
    """
    ending.end_season(call.store, season_id, call.player_id)
    return get_season(call, season_id)


@routes.add("PUT", "/v1/seasons/<season_id>/sit-out", Season, refusals=("not_seated", "season_over"))
def sit_out_rounds(call: Call, season_id: str) -> Any:
    """Sit out a season's remaining rounds

    Games that are dealt go on, and I keep my row in the standings.
    """
    with call.store.write() as tx:
        entrants.sit_out(tx, season_id, call.player_id, out=True)
    return get_season(call, season_id)


@routes.add("DELETE", "/v1/seasons/<season_id>/sit-out", Season, refusals=("not_seated", "season_over"))
def rejoin_rounds(call: Call, season_id: str) -> Any:
    """Be seated again in a season's remaining rounds"""
    with call.store.write() as tx:
        entrants.sit_out(tx, season_id, call.player_id, out=False)
    return get_season(call, season_id)
