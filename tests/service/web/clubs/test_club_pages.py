from urllib.parse import parse_qs, urlsplit

import pytest

from parcellus_service.schemas.club_forms import addresses_in
from tests.service.web.club_visits import Visitor, invited, link_to
from tests.service.web.guest import led_to, reason
from tests.support.seasons import club_of

DI = "di@example.org"


@pytest.fixture
def ann(club):
    return club.join("ann", email="ann@example.org")


@pytest.fixture
def club_id(club, ann):
    return club_of(club, [ann])


def members(member, club_id):
    return member.get(f"/v1/clubs/{club_id}").ok["members"]


def test_a_double_tap_makes_one_player_and_one_club(club):
    new = Visitor(club)
    form = new.form("/clubs")
    home = led_to(new.post(form, name="ann", club="<b>Sunday"))
    assert led_to(new.post(form, name="ann", club="<b>Sunday")) == "/clubs"
    new.client.delete_cookie("parcellus")
    assert led_to(new.post(form, name="ann", club="<b>Sunday")) == home
    assert len(new.api.get("/v1/clubs").ok["clubs"]) == 1
    assert "&lt;b&gt;Sunday" in new.client.get(home).text


@pytest.mark.parametrize(
    "pasted",
    [
        "a@x.org, b@y.org,",
        "a@x.org b@y.org a@x.org",
        "Al\ta@x.org\r\nBea B.\tb@y.org\r\n",
        '"Li, Al" <a@x.org>; Bea St.John <b@y.org>',
        "mailto:a@x.org and (b@y.org).",
    ],
)
def test_addresses_are_found_however_they_were_pasted(pasted):
    assert addresses_in(pasted) == ["a@x.org", "b@y.org"]


def test_a_mistyped_address_invites_nobody_and_keeps_the_list(club, ann, club_id):
    host, home = Visitor(club, ann), f"/clubs/{club_id}"
    refused = host.press(home, "invite", addresses=f"{DI} ed.example.org")
    assert "ed.example.org" in reason(refused, "addresses")
    assert f">{DI} ed.example.org</textarea>" in refused.text
    assert ann.get(f"/v1{home}").ok["invitations"] == []


def test_a_link_lets_a_newcomer_into_a_private_server(open_club):
    club = open_club(PARCELLUS_SIGNUP_CODE="sesame")
    ann, bo = Visitor(club), Visitor(club)
    assert reason(ann.press("/clubs", name="ann", club="Sunday"), "signup_code")
    home = led_to(ann.press("/clubs", name="ann", club="Sunday", signup_code="sesame"))
    link = link_to(ann.api, home.rpartition("/")[2])
    before, page = club.stored(), bo.client.get(link)
    assert ("rated ones too" in page.text, page.headers["Referrer-Policy"]) == (True, "no-referrer")
    assert club.stored() == before
    assert led_to(bo.send(link, name="bo")) == led_to(bo.client.get(link)) == home
    assert "you get no mail" in bo.read(home)
    assert link not in bo.read(home)


def test_a_link_says_when_it_does_not_let_one_in(club, ann, club_id):
    host, bo, link = Visitor(club, ann), Visitor(club), link_to(ann, club_id)
    bo.send(link, name="bo")
    removal = host.form(f"/clubs/{club_id}/remove?name=bo")
    assert led_to(host.post(removal)) == led_to(host.post(removal))
    assert (bo.status(link), "You were removed" in bo.read(link)) == (403, True)
    host.send(f"/clubs/{club_id}/renew")
    assert "has ended" in Visitor(club).read(link)
    assert Visitor(club).press(link, name="cy").status_code == 404
    assert club.join("cy"), "no player was made"


def test_a_personal_link_makes_a_member_and_logs_nobody_in(club, ann, club_id):
    di, link = Visitor(club), invited(ann, club_id, DI)
    before = club.stored()
    assert (DI not in di.read(link), club.stored()) == (True, before)
    assert reason(di.send(link, "join", name="ANN"), "name")
    di.send(link, "decline")
    form = di.form(link, "join")
    assert led_to(di.post(form, name="Di Li")) == led_to(di.post(form, name="Other")) == link
    assert (sorted(members(ann, club_id)), di.client.get_cookie("parcellus")) == (["Di Li", "ann"], None)
    code_page = di.send(link, "log_in").location
    assert led_to(di.send(code_page, code=club.code_for(DI))) == f"/clubs/{club_id}"
    assert di.me["name"] == "Di Li"


def test_a_personal_link_lets_in_one_player_even_if_it_is_passed_on(club, ann, club_id):
    bo, cy, link = Visitor(club, club.join("bo")), Visitor(club, club.join("cy")), invited(ann, club_id, DI)
    late = cy.form(link, "join_as_visitor")
    assert led_to(bo.send(link, "join_as_visitor")) == f"/clubs/{club_id}"
    assert "no longer open" in cy.post(late).text
    assert (sorted(members(ann, club_id)), bo.me["email"]) == (["ann", "bo"], None)


def test_an_invitation_that_is_withdrawn_or_expired_says_so(club, ann, club_id):
    first, second, new = invited(ann, club_id, DI), invited(ann, club_id, "ed@example.org"), Visitor(club)
    invitation = ann.get(f"/v1/clubs/{club_id}").ok["invitations"][0]["id"]
    Visitor(club, ann).press(f"/clubs/{club_id}", "withdraw", invitation=invitation)
    assert "has withdrawn" in new.press(first, "join", name="di").text
    club.clock.advance(days=31)
    assert "has expired" in new.read(second)
    assert members(ann, club_id) == ["ann"]


def test_handing_on_and_leaving_bear_a_double_tap(club, league):
    ann, home = Visitor(club, league.organiser), f"/clubs/{league.club_id}"
    assert "Hand it on" in ann.press(f"{home}/leave").text
    assert ann.press(f"{home}/remove?name=ann").status_code == 404
    for step, after in (("hand-on?name=bo", home), ("leave", "/clubs")):
        form = ann.form(f"{home}/{step}")
        assert led_to(ann.post(form)) == led_to(ann.post(form)) == after
    shown = league.members["bo"].get(f"/v1{home}").ok
    assert (shown["organiser"], "ann" in shown["members"]) == ("bo", False)


def test_only_the_organiser_manages(club, league):
    bo, home = Visitor(club, league.members["bo"]), f"/clubs/{league.club_id}"
    for page in ("manage", "renew", "remove?name=cy", "hand-on?name=bo", "new-season"):
        assert (bo.status(f"{home}/{page}"), bo.press(f"{home}/{page}", club="x").status_code) == (403, 403), page


def test_whoever_is_not_logged_in_comes_back_and_a_guest_keeps_their_clubs(club, ann, club_id):
    home, guest, bo = f"/clubs/{club_id}", Visitor(club), club.join("bo", email="bo@example.org")
    login = guest.client.get(home).location
    assert parse_qs(urlsplit(login).query) == {"next": [home]}
    guest.send(link_to(ann, club_id), name="guest")
    code_page, code = guest.send(login, email="bo@example.org").location, club.code_for("bo@example.org")
    assert guest.press(code_page, code=code).status_code == 200
    assert led_to(guest.press(code_page, code=code, games="bring")) == home
    assert sorted(members(bo, club_id)) == ["ann", "bo"]


def test_erasing_says_what_becomes_of_a_club(club, league):
    assert "passes to whoever" in Visitor(club, league.organiser).read("/leave")
    page = Visitor(club, league.members["bo"]).read("/leave")
    assert ("You leave all your clubs" in page, "passes to whoever" in page) == (True, False)
