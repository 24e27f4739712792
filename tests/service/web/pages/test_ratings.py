"""The leaderboards, and a player's page."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from sqlalchemy import event

from parcellus_service.web.pages import ratings
from tests.service.web.guest import Guest, kept, led_to
from tests.service.web.seats import words
from tests.support.rating_rows import give_history
from tests.support.ratings import dealt, lost_to_house, resign


@pytest.fixture
def database():
    return {}


def rated_people(club, **by_name):
    people = [club.join(name, kind="human") for name in by_name]
    for member in people:
        give_history(member, [by_name[member.name]])
    return people


def link(page, element):
    found = re.search(rf'id="{element}" href="([^"]*)"', page)
    return found and unescape(found[1])


def pages_of(guest, path):
    while path:
        yield (page := guest.client.get(path).text)
        path = link(page, "more")


def ranks(page):
    return [(int(rank), name) for rank, name in re.findall(r"(?s)Rank </span>(\d+).*?<bdi>(.*?)</bdi>", page)]


def test_ranks_go_on_from_page_to_page_and_level_players_share_one(club, monkeypatch):
    monkeypatch.setattr(ratings, "_ROWS", 2)
    *_, me = rated_people(club, ann=1700, bo=1600, cy=1600, di=1600, ed=1600, flo=1400)
    pages = list(pages_of(Guest(club, me), "/leaderboard"))
    assert [[rank for rank, _name in ranks(page)] for page in pages] == [[1, 2], [2, 2], [2, 6]]
    assert ['class="me"' in page for page in pages] == [False, False, True]
    assert {words(page, "my-rating") for page in pages} == {"Your rating is 1400, and is still provisional."}


def test_the_house_is_among_the_bots_and_people_are_not(club, monkeypatch):
    monkeypatch.setattr(ratings, "_ROWS", 2)
    (ann,) = rated_people(club, ann=1700)
    give_history(club.join("robo"), [1400])
    listed = [row for page in pages_of(Guest(club, ann), "/leaderboard?kind=bot") for row in ranks(page)]
    assert listed == list(enumerate(["Hard bot", "Master bot", "Medium bot", "robo", "Easy bot"], 1))


def test_an_empty_leaderboard_says_how_to_get_on_it(club):
    guest = Guest(club, club.join("ann", kind="human"))
    assert "choose “Rated”" in words(guest.read("/leaderboard"), "nobody")
    assert guest.form("/new?rated=yes")[1]["rated"] == "yes"
    assert Guest(club).client.get("/leaderboard").status_code == 401
    for query in ("kind=cat", "after=1", "after=1.1.1500.%C3%A9"):
        assert guest.client.get(f"/leaderboard?{query}").status_code == 404


def test_a_later_page_counts_no_rows(club):
    (ann,), statements = rated_people(club, ann=1700), []
    event.listen(club.store.engine, "before_cursor_execute", lambda _c, _k, sql, *_: statements.append(sql.lower()))
    assert ranks(Guest(club, ann).read("/leaderboard?after=90000.89999.1800.a")) == [(90001, "ann")]
    assert any("ratings" in sql for sql in statements)
    assert not any("count(" in sql for sql in statements)


@pytest.mark.parametrize("name", [".", "..", "...", "J. R. O'Neil", "Зоя", "李 小龍", "שרה"])
def test_any_name_has_a_page_from_which_they_can_be_invited(club, name):
    rated_people(club, **{name: 1600})
    guest = Guest(club, club.join("me", kind="human"))
    (href,) = re.findall(r'<li><a href="([^"]*)"', guest.client.get("/leaderboard").text)
    # This drops the steps . and .., as a browser does.
    page = guest.client.get(urljoin("/leaderboard", unescape(href))).text
    assert f"<bdi>{name}</bdi></h1>" in unescape(page)
    led_to(guest.send(link(page, "invite")))
    assert guest.games[0]["seats"][1]["name"] == name


def test_a_house_bot_can_be_played_from_its_page(club):
    guest = Guest(club, club.join("me"))
    page = guest.client.get("/players/house:hard").text
    assert "fixed" in words(page, "how-sure")
    assert kept(guest.client.get(link(page, "invite")))["seat1"] == "house:hard"


def test_a_player_whom_i_may_not_see_is_as_unknown_as_nobody(club):
    club.join("shy")
    guest = Guest(club, club.join("me"))
    hidden, unknown = (guest.client.get(f"/players/{name}") for name in ("shy", "nobody"))
    assert (hidden.status_code, unknown.status_code, words(hidden.text)) == (404, 404, words(unknown.text))


def test_a_page_has_my_record_and_links_only_to_my_own_games(club):
    ann, bo = club.join("ann"), club.join("bo")
    alone, together = lost_to_house(bo)["id"], dealt(ann, bo, "house:easy")
    resign(bo, together)
    club.play_out([ann], together)
    page = Guest(club, ann).read("/players/bo")
    assert re.findall(r"<dt>(\w+)</dt><dd>(\d+)", page)[-3:] == [("Ahead", "1"), ("Level", "0"), ("Behind", "0")]
    assert together in page
    assert alone not in page


@pytest.mark.parametrize("history", [[1500], [1580], [1420, 1600], range(-500, 2500)])
def test_the_chart_puts_each_rating_where_its_scale_says(club, history):
    give_history(me := club.join("me"), history)
    page = Guest(club, me).read("/players/me")
    levels = [(float(y), int(rating)) for y, rating in re.findall(r'<text x="-7" y="([\d.]+)">(-?\d+)', page)]
    (bottom, low), *_, (top, high) = levels
    path = re.search(r'class="line" d="M(.*?)"', page)[1]
    line = [tuple(map(float, place.split())) for place in path.split("L")]
    assert (bottom, top, line[0][0], line[-1][0], len(line)) == (140, 0, 0, 300, min(len(history), 60) + 1)
    assert len(levels) <= 5
    assert all(0 <= y <= 140 for _x, y in line)
    read_off = [high - (high - low) * y / 140 for _x, y in (line[0], line[-1])]
    assert read_off == pytest.approx([1500, history[-1]], abs=(high - low) / 1000)


def test_with_no_game_there_is_no_chart(club):
    page = Guest(club, club.join("me")).read("/players/me")
    assert "<svg" not in page.partition("<footer>")[0]
    assert "no rating yet" in words(page, "how-sure")


def test_links_stay_under_a_sub_path(open_club, monkeypatch):
    monkeypatch.setattr(ratings, "_ROWS", 1)
    club = open_club(PARCELLUS_PUBLIC_URL="https://example.org/cards")
    me = club.join("..")
    game_id, guest = lost_to_house(me)["id"], Guest(club)
    guest.client.set_cookie("parcellus.cards", me.token, path="/cards")
    for path in ("/leaderboard?kind=bot", "/players/~..", "/players/house:easy", f"/games/{game_id}"):
        page = guest.client.get(f"/cards{path}")
        assert page.status_code == 200
        assert re.findall(r'(?:href|src)="(?!/cards/|#)[^"]*', page.text) == []
