"""Logging in on the way somewhere, and as a guest."""

import re
from urllib.parse import urlsplit

import pytest

from tests.service.web.guest import Guest, kept, led_to, reason
from tests.service.web.seats import link_of

ADDRESS = "hal@example.org"


@pytest.fixture
def database():
    return {}


@pytest.fixture
def hal(club):
    return club.join("hal", "human", ADDRESS)


def log_in_from(guest, page):
    """By the page's own link. Returns the answer to the code."""
    login = re.search(r'href="(/login[^"]*)"', page)[1].replace("&amp;", "&")
    return guest.send(guest.send(login, email=ADDRESS).location, code=guest.club.code_for(ADDRESS))


def test_after_logging_in_i_land_where_i_was_going(club, hal):
    guest, path = Guest(club), f"/games/{hal.start('open', 'open')}/seat?number=2"
    assert log_in_from(guest, guest.client.get(path).text).location == path


@pytest.mark.parametrize("onward", ["//other.test", "https://other.test", "/\\other.test", "/%09/other.test", "x", ""])
def test_but_never_on_another_site(club, hal, onward):
    assert log_in_from(Guest(club), f'href="/login?next={onward}"').location == "/"


def test_a_taken_name_offers_logging_in_and_leads_back_to_the_link(club, hal):
    ann, guest = club.join("ann"), Guest(club)
    link = urlsplit(ann.game(ann.start("invite:link", "open"))["invite_url"]).path
    refused = guest.send(link, name="Hal")
    assert led_to(log_in_from(guest, refused.text.partition("Is that you?")[2])) == link
    assert "Take my seat as <bdi>hal</bdi>" in guest.read(link)


@pytest.mark.parametrize(("choice", "games"), [("bring", 1), ("leave", 0)])
def test_a_guest_whose_address_is_taken_is_led_to_that_login_and_asked_about_their_games(club, hal, choice, games):
    guest = Guest(club)
    guest.send("/", name="Harold")
    guest.send("/settings", "email", email=ADDRESS)
    login = guest.send("/settings", "confirm", code=club.code_for(ADDRESS)).location
    question = guest.send(login, code=club.code_for(ADDRESS))
    assert re.search("plays as <b><bdi>Harold<.*logs in as <b><bdi>hal<", question.text)
    assert guest.me["name"] == "Harold"
    assert led_to(guest.post(("/login/code", kept(question)), games=choice)) == "/"
    assert (guest.me["name"], len(guest.games)) == ("hal", games)


def test_a_guest_who_sits_beside_the_player_is_told_and_stays_as_they_were(club, hal):
    guest = Guest(club, club.join("Harold"))
    game_id = guest.api.start("hal", "open")
    question = log_in_from(guest, 'href="/login"')
    refused = guest.post(("/login/code", kept(question)), games="bring")
    assert "both have a seat or an invitation" in reason(refused, "form")
    assert f'href="/games/{game_id}"' in refused.text
    assert (guest.me["name"], len(guest.games)) == ("Harold", 1)


def test_a_limit_on_codes_is_told_at_once(club, hal):
    guest = Guest(club)
    answers = [guest.send("/login", email=ADDRESS) for _ in range(6)]
    assert "No code was sent" in reason(answers[-1], "form")


@pytest.mark.parametrize("address", ["new@example.org", ADDRESS])
def test_an_invitation_seats_whoever_is_logged_in_and_gives_its_address_nothing(club, hal, address):
    ann, guest = club.join("ann", email="ann@example.org"), Guest(club, club.join("Harold"))
    link = link_of(club, game_id := ann.start(address, "house:easy"), 1, address)
    form = next(form for form in guest.forms(link) if "csrf" in form[1])
    assert guest.post(form, do="accept_as_visitor", csrf=None).status_code == 403
    assert led_to(guest.post(form, do="accept_as_visitor", mail_me=None)) == f"/games/{game_id}"
    assert (guest.games[0]["status"], guest.me["email"], hal.get("/v1/games").ok["games"]) == ("playing", None, [])
    assert Guest(club).client.get(link).status_code == 404


@pytest.mark.parametrize("declined", [False, True])
def test_a_spare_invitation_is_shown_as_a_free_seat_and_leads_its_holder_to_their_own(club, hal, declined):
    ann = club.join("ann", email="ann@example.org")
    link = link_of(club, game_id := ann.start("hal", ADDRESS, on_decline="reopen"), 2, ADDRESS)
    if declined:
        assert led_to(Guest(club).send(link, do="decline")) == link
    assert f'<a href="/games/{game_id}">Go to yours' in Guest(club, hal).read(link)
    for page in (Guest(club, hal).read(link), Guest(club).read(link)):
        assert "<h1>This seat is free</h1>" in page
        assert not re.search("change your mind|address to yourself|<bdi>You</bdi>|Since your last move", page)


def test_back_after_standing_up_says_how_to_get_the_seat_again(club, hal):
    ann, phone = club.join("ann"), Guest(club, hal)
    game_id = ann.start("invite:link", "invite:link")
    table = f"/games/{game_id}"
    assert hal.post(f"{ann.invite(game_id)}/join").ok
    assert led_to(phone.send(table, do="stand")) == "/"
    for path in (table, "/games/nosuchgame"):
        assert phone.client.get(path).status_code == 404
        assert "open your invitation again" in phone.read(path)


def test_the_second_seat_of_someone_who_is_invited_twice_can_be_passed_on(club, hal):
    ann, friend = club.join("ann", email="ann@example.org"), Guest(club)
    link = link_of(club, game_id := ann.start("hal", ADDRESS), 2, ADDRESS)
    assert "Take my seat" not in Guest(club, hal).read(link)
    assert led_to(friend.send(link, do="accept_as_another", name="Cy")) == f"/games/{game_id}"
    assert hal.act(game_id, "accept").ok["status"] == "playing"
    assert friend.me["email"] is None
