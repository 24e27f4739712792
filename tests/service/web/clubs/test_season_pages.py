import re

import pytest

from parcellus_service.web.clubs.new_season import rounds_to_meet
from tests.service.web.club_visits import SEASON, Visitor
from tests.service.web.guest import led_to, reason
from tests.support.seasons import League

THREE = ["bo", "cy", "dee"]


@pytest.fixture
def ann(club, league):
    return Visitor(club, league.organiser)


@pytest.mark.parametrize(("players", "rounds"), [(3, 1), (4, 3), (5, 3), (7, 5), (9, 4), (15, 7)])
def test_the_least_rounds_in_which_everyone_meets(players, rounds):
    assert rounds_to_meet(players) == rounds


def test_a_double_tap_starts_one_season_as_it_was_chosen(league, ann):
    path = f"/clubs/{league.club_id}/new-season"
    form, typed = ann.form(path), {**SEASON, "players": THREE, "rated": "on"}
    season = led_to(ann.post(form, **typed))
    assert led_to(ann.post(form, **typed)) == led_to(ann.client.get(path)) == season
    made = league.organiser.get(f"/v1{season}").ok
    assert (made["rated"], made["planned_rounds"], made["rules"]["target"]) == (True, 2, 12)
    assert (made["turn_seconds"], made["round_seconds"], made["you"]["plays"]) == (86400, 86400, False)


def test_a_refused_season_keeps_who_was_ticked(league, ann):
    refused = ann.send(f"/clubs/{league.club_id}/new-season", players=["bo", "cy"])
    assert "at least 3" in reason(refused, "players")
    assert sorted(re.findall(r'name="players" value="(\w+)" checked', refused.text)) == ["bo", "cy"]


def test_the_page_has_one_round_at_a_time_and_the_sheets_are_the_apis(league, ann):
    season = "/seasons/" + league.start(players=THREE)["id"]
    league.play(first := league.games()[0])
    league.after_work()
    second = league.games()[0]
    for query, shown in (("", second), ("?round=1", first), ("?round=99", second), ("?round=x", second)):
        assert re.findall(r'/games/(\w+)"', ann.read(season + query)) == [shown["id"]]
    for sheet in ("standings", "games"):
        path = f"{season}/{sheet}.csv"
        assert ann.client.get(path).text == league.organiser.get(f"/v1{path}").text


def test_sitting_out_and_ending(club, league, ann):
    season, bo = "/seasons/" + league.start()["id"], Visitor(club, league.members["bo"])
    bo.send(season, "sit_out")
    assert league.season()["sitting_out"] == ["bo"]
    bo.send(season, "play")
    assert (league.season()["sitting_out"], bo.press(f"{season}/end").status_code) == ([], 403)
    form = ann.form(f"{season}/end")
    assert league.season()["status"] == "playing"
    assert led_to(ann.post(form)) == led_to(ann.post(form)) == season
    assert league.season()["ended_by_organiser"]


def test_a_member_watches_with_no_hands_and_then_has_the_replay(club, league, ann):
    season_id, (game,) = league.start(players=THREE)["id"], league.games()
    watch = led_to(ann.client.get(f"/games/{game['id']}"))
    assert watch == f"/seasons/{season_id}/games/{game['id']}"
    assert led_to(Visitor(club, league.members["bo"]).client.get(watch)) == f"/games/{game['id']}"
    page = ann.read(watch)
    assert ("No hand is shown" in page, "Hand of" in page, ann.status(f"{watch}/replay")) == (True, False, 409)
    live = f"{watch}/live?now&seen=" + re.search(r'data-state="(\w+)"', page)[1]
    assert ann.status(live) == 204
    league.play(game)
    assert f"{watch}/replay" in ann.read(live)
    assert ann.read(f"{watch}/replay").count("Hand of") == 3


def test_an_outsider_is_told_the_same_as_of_nothing(club, league, ann):
    season_id, game_id = league.start(players=THREE)["id"], league.games()[0]["id"]
    outsider = Visitor(club, eve := club.join("eve"))
    below = [f"/games/{game_id}{page}" for page in ("", "/live?now", "/story", "/replay", "/rules")]
    pages = [(f"/seasons/{season_id}{page}", season_id) for page in ("", "/end", "/games.csv", *below)]
    for path, secret in (*pages, (f"/games/{game_id}", game_id), (f"/clubs/{league.club_id}", league.club_id)):
        real, unreal = outsider.client.get(path), outsider.client.get(path.replace(secret, "0" * 10))
        assert (real.status_code, real.text.replace(secret, "0" * 10)) == (404, unreal.text), path
    assert ann.status(f"/seasons/{season_id}/games/{eve.start('house:easy', 'house:easy')}") == 404


def test_every_link_and_form_stays_under_a_sub_path(open_club):
    club = open_club(PARCELLUS_PUBLIC_URL="https://example.org/cards")
    league, ann = League(club, ["ann", *THREE]), Visitor(club)
    ann.client.set_cookie("parcellus.cards", league.organiser.token, path="/cards")
    home = f"/cards/clubs/{league.club_id}"
    pages = [ann.client.get(home + page) for page in ("", "/manage", "/renew", "/new-season")]
    season = led_to(ann.send(f"{home}/new-season", players=THREE))
    watch = re.search(rf"{season}/games/\w+", ann.read(season))[0]
    pages += [ann.client.get(path) for path in ("/cards/clubs", home, season, f"{season}/end", watch)]
    assert {page.status_code for page in pages} == {200}
    urls = {url for page in pages for url in re.findall(r'(?:href|action|src|data-live)="(/[^"]*)"', page.text)}
    assert [url for url in urls if not url.startswith("/cards/")] == []
