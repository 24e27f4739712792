"""What the form, the lists and the table say of a rated game and of a season's."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from sqlalchemy import delete

from parcellus_service.storage.models import ClubRow
from tests.service.web.guest import Guest, kept, led_to, reason
from tests.service.web.seats import Tab, words
from tests.support.ratings import HOUSE, TERMS, dealt, lost_to_house, resign
from tests.support.seasons import League


@pytest.fixture
def database():
    return {}


def table(member, game_id):
    return Tab(member, game_id).get().text


def test_the_form_starts_a_rated_game_only_when_asked(club):
    guest = Guest(club, club.join("ann"))
    for typed, rated in (({}, False), ({"rated": None}, False), ({"rated": "yes", "length": "short"}, True)):
        game_id = led_to(guest.send("/new", **typed)).rpartition("/")[2]
        assert guest.api.game(game_id)["rated"] is rated


def test_terms_that_cannot_be_rated_are_refused_before_a_code_is_mailed(club):
    typed = {"name": "ann", "email": "ann@example.org", "friend1": "bo@example.org", "seat2": "open", "title": "Cup"}
    guest = Guest(club)
    refused = guest.send("/invite", rated="yes", clock="none", **typed)
    assert reason(refused, "rated") == "A rated game needs a time limit for each turn."
    assert kept(refused).items() >= {**typed, "rated": "yes", "clock": "none"}.items()
    assert club.notices() == []

    assert led_to(guest.send("/invite", rated="yes", **typed)) == "/invite/code"
    led_to(guest.send("/invite/code", code=club.code_for("ann@example.org")))
    assert guest.games[0]["rated"]


@pytest.mark.parametrize("rated", [True, False])
def test_every_way_to_a_seat_says_whether_the_game_is_rated(club, rated):
    ann, bo, cy = (club.join(name, kind="human") for name in ("ann", "bo", "cy"))
    invited, offered = ann.start("bo", "house:easy", rated=rated), ann.start("invite:link", "open", rated=rated)
    join = urlsplit(ann.game(offered)["invite_url"]).path
    for page in (table(bo, invited), Guest(club).read(join)):
        assert ("This game is rated" in page) is rated
    for page in (Guest(club, bo).read("/"), Guest(club, cy).read("/lobby")):
        assert ('<span class="tag">Rated</span>' in page) is rated


@pytest.mark.parametrize("rated", [True, False])
def test_a_rated_table_has_no_hint_and_says_what_resigning_costs(club, rated):
    ann = club.join("ann")
    page = table(ann, dealt(ann, *HOUSE, rated=rated))
    assert ('id="ask-hint"' in page) is not rated
    assert ("counts for your rating" in words(page, "resigning")) is rated
    assert ("You started a rated game" in page) is rated


def test_a_result_has_every_players_change_even_if_the_game_was_abandoned(club):
    ann, bo = club.join("ann"), club.join("bo")
    game_id = dealt(ann, bo, "house:easy")
    resign(bo, game_id)
    seats, page = resign(ann, game_id)["seats"], table(ann, game_id)
    for seat in seats[:2]:
        before, after = seat["rating_change"]["before"], seat["rating_change"]["after"]
        assert words(page, f"rating-{seat['seat']}") == f"Rating {after} (\N{MINUS SIGN}{before - after}) · provisional"
        assert f'href="/players/{seat["name"]}"' in page
    assert 'id="rating-2"' not in page
    assert words(page, "rematch-terms") == "A rematch is rated too."

    bo.delete("/v1/me")
    assert table(ann, game_id).count('href="/players/') == 1


def test_an_onlooker_is_told_no_rating(club):
    ann = club.join("ann")
    watch = urlsplit(ann.post(f"/v1/games/{lost_to_house(ann)['id']}/share").ok["url"]).path
    page = Guest(club).read(watch)
    assert "Rated game to 12 points" in page
    assert "/players/" not in page


def test_a_paused_rated_game_says_when_it_ends(club):
    ann = club.join("ann")
    game_id = dealt(ann, *HOUSE, turn_seconds=60)
    club.wait(minutes=5)
    assert "ends after 7 days" in words(table(ann, game_id), "prompt")
    assert "ends after 7 days" in Guest(club, ann).read("/")


def test_the_table_says_when_an_absence_outlasts_the_games_allowance(club):
    ann = club.join("ann")
    rated, plain = dealt(ann, *HOUSE), dealt(ann, *HOUSE, rated=False)

    def terms_once_away(days):
        assert ann.patch("/v1/me", {"away_until": (club.clock.now + timedelta(days=days)).isoformat()}).ok
        assert "in all" not in table(ann, plain)
        return words(table(ann, rated), "terms")

    assert "in all" not in terms_once_away(20)
    club.wait(days=19, hours=12)
    assert "30 days in all. What is left of that: 10 days." in terms_once_away(20)
    club.wait(days=12)
    assert "used up, so the clock runs" in words(table(ann, rated), "terms")


def test_a_seasons_game_leads_its_members_to_the_season(club):
    league = League(club, ["ann", "bo", "cy"])
    season = f'href="/seasons/{league.start(rounds=1, name="<Winter>")["id"]}"'
    (game,) = league.games()
    for member in league.members.values():
        page = table(member, game["id"])
        assert words(page, "season") == "In the season <Winter> of the club Tuesday"
        assert "The season set this table for a game to 1 point." in words(page, "story")
        assert "started" not in words(page)
        assert "season's standings" in words(page, "resigning")
        assert season in Guest(club, member).read("/")
    league.play(game)
    assert f'id="standings" {season}' in table(league.organiser, game["id"])


def test_a_seasons_game_outlives_my_membership_and_the_season(club):
    league = League(club, ["ann", "bo", "cy"])
    league.start(rounds=1, **TERMS)
    (game,), bo = league.games(), league.members["bo"]
    assert bo.post(f"/v1/clubs/{league.club_id}/leave").status == 204
    for page in (table(bo, game["id"]), Guest(club, bo).read("/")):
        assert "A game of a club's season" in words(page)
        assert "Winter" not in page
        assert "/seasons/" not in page

    with club.store.write() as tx:
        tx.execute(delete(ClubRow))
    page = table(league.organiser, game["id"])
    assert "changes no standings" in words(page, "terms")
    assert "standings" not in words(page, "resigning")
