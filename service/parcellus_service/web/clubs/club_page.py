"""My clubs, and the page of one: its seasons, its members, and inviting more."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...clubs import invitations, membership
from ...clubs.club import club_of_member
from ...clubs.mates import without_notice
from ...clubs.organising import club_organised_as, create_club
from ...clubs.views import club_view, clubs_of
from ...players.tokens import digest
from ...schemas.club_forms import FirstClub, addresses_in
from ...seasons.season import running_season, seasons_of_club
from ...seasons.starting import FEWEST_PLAYERS
from ...seasons.view import view_season
from ...wording.season_news import points_text
from .. import forms, session, signup
from .members_only import after_login, club_page_url, pressed
from .season_page import own_games

_SEASONS_ON_A_PAGE = 10

blueprint = Blueprint("clubs", __name__)


@blueprint.get("/clubs")
def clubs_page() -> str:
    player, mine = session.visitor(), []
    if player:
        with session.store().history_lane.turn(player.id), session.store().read() as tx:
            found = clubs_of(tx, player.id)
            mine = [(it, membership.member_count(tx, it.id), running_season(tx, it.id)) for it in found]
    return render_template("clubs/clubs.html", player=player, mine=mine)


@blueprint.post("/clubs")
@forms.refused_on(clubs_page)
def make_club() -> Response:
    player, token, key = session.visitor(), None, request.form.get("key")
    form = forms.read(FirstClub(exclude=["name"] if player else []))
    with session.store().write() as tx:
        if player is None:
            player, token = signup.sign_up(tx, form["name"])
        earlier = club_organised_as(tx, player.id, form["club"])
        # The same form sent twice makes one club; changed and sent again, another.
        club_id = earlier or create_club(tx, player.id, form["club"], key and digest(f"{key} {form['club']}")).id
    if token:
        session.remember(token)
    return forms.go_to(club_page_url(club_id, "exists" if earlier else None))


@blueprint.get("/clubs/<club_id>")
@after_login
def club(club_id: str) -> str:
    return _page(club_id)


def _page(club_id: str) -> str:
    store, player = session.store(), session.require_player()
    with store.read() as tx:
        shown = club_view(tx, club_of_member(tx, club_id, player.id), player.id)
        unreached = without_notice(tx, club_id) if shown.invite_url else set()
        latest, _older = seasons_of_club(tx, club_id, player.id, 1)
        seasons, older = seasons_of_club(tx, club_id, player.id, _SEASONS_ON_A_PAGE, request.args.get("before"))
    last = view_season(store, latest[0].id, player.id) if latest else None
    season = None if last is None or last.finished_at else last
    with store.history_lane.turn(player.id):
        return render_template(
            "clubs/club.html",
            player=player,
            club=shown,
            season=season,
            ended=None if season else last,
            unreached=unreached,
            own_games=own_games(season) if season else [],
            earlier=[it for it in seasons if it.finished_at],
            older=older,
            missing=FEWEST_PLAYERS - len(shown.members) + len(shown.sitting_out),
            points=points_text,
        )


@blueprint.post("/clubs/<club_id>")
@after_login
@forms.refused_on(_page)
def change_club(club_id: str) -> Response:
    player, asked = session.require_player(), pressed()
    addresses = addresses_in(request.form.get("addresses", "")) if asked == "invite" else []
    with session.store().write() as tx:
        if asked == "invite":
            skipped = invitations.invite(tx, club_id, player.id, addresses).skipped
            return forms.go_to(club_page_url(club_id, "invited-others" if skipped else "invited", "invite"))
        if asked == "withdraw":
            invitations.withdraw(tx, club_id, player.id, request.form.get("invitation", ""))
            return forms.go_to(club_page_url(club_id, "withdrawn", "invite"))
        if asked in ("sit_out", "play"):
            membership.sit_out(tx, club_id, player.id, out=asked == "sit_out")
    return forms.go_to(club_page_url(club_id, anchor="own-part"))
