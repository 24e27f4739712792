import re
from urllib.parse import urlsplit

import pytest

from tests.service.web.guest import Guest, led_to


@pytest.fixture
def ann(club):
    return club.join("ann")


@pytest.fixture
def link(ann):
    game_id = ann.start("invite:link", "house:easy", title='"><b>Cards', note="See spam.example.org soon")
    return urlsplit(ann.game(game_id)["invite_url"]).path


def test_opening_a_link_changes_nothing_and_gives_a_plain_preview(club, link):
    before, answer = club.stored(), Guest(club).client.get(link)
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', answer.text))
    assert preview["title"] == "ann invites you to a game of Parcellus"
    assert ("See soon" in answer.text, "<b>Cards" in answer.text, "Cards" in str(preview)) == (True, False, False)
    assert (answer.headers["X-Robots-Tag"], club.stored()) == ("noindex", before)


def test_a_double_tap_takes_one_seat_and_whoever_comes_late_loses_nothing(club, link):
    bo, cy = Guest(club), Guest(club)
    first, late = bo.form(link), cy.form(link)
    table = led_to(bo.post(first, name="bo"))
    assert led_to(bo.client.get(led_to(bo.post(first, name="bo")))) == table
    bo.client.delete_cookie("parcellus")
    assert led_to(bo.post(first, name="bo")) == table

    refused = cy.post(late, name="cy")
    assert (refused.status_code, "Start a game of your own" in refused.text) == (409, True)
    assert club.join("cy"), "no player was made"


def test_my_own_link_leads_to_my_table_and_a_false_one_says_what_to_do(club, ann, link):
    assert led_to(Guest(club, ann).client.get(link)).startswith("/games/")
    answer = Guest(club).client.get(link[:-3])
    assert (answer.status_code, "ask whoever sent it" in answer.text) == (404, True)
