"""What the pages say of places, of who is awaited or cannot be reached, and of what was already so."""

import random
import re

import pytest
from sqlalchemy import update

from parcellus_service.players.mailboxes import mark_bounced, register_mailbox
from parcellus_service.storage.models import PlayerRow
from parcellus_service.web.pages import sitters
from parcellus_service.wording.places import own_place
from tests.service.web.club_visits import Visitor, invited, link_to
from tests.service.web.guest import led_to, reason
from tests.service.web.seats import Tab, words
from tests.support.seasons import League, club_of

THREE = ["ann", "bo", "cy"]


def marked(page, mark):
    """The names beside which it stands."""
    rows = re.split(r'<li>|<label|<span class="seat-line', page)[1:]
    return sorted(re.search(r"<bdi>(.*?)</bdi>", row)[1] for row in rows if mark in row)


def won_by_a_stand_in(league):
    """Others who only pass take no lead for long, but the cards decide, so it may take a few seasons."""
    for _ in range(9):
        league.start(players=THREE, rounds=1, rules={"target": 12})
        (game,), chance = league.games(), random.Random(0)
        now = league.members["cy"].send(game["id"], {"type": "resign"}).ok
        while now["to_act"]:
            member = league.members[game["players"][now["to_act"][0]]]
            actions = member.turn(game["id"])["actions"]
            now = member.send(
                game["id"], {"type": "pass"} if {"type": "pass"} in actions else chance.choice(actions)
            ).ok
        league.after_work()
        if game["players"][now["winner"]] == "cy":
            return league.games()[0]
    raise AssertionError("the stand-in never won")


@pytest.mark.slow
def test_a_stand_ins_top_score_is_not_crowned(club, league):
    game = won_by_a_stand_in(league)
    season = Visitor(club, league.members["dee"]).read(league.path.removeprefix("/v1"))
    assert re.findall(r"<bdi>(\w+)</bdi>", season.partition('id="round"')[2])[-1] == "cy"
    assert marked(season, ">resigned<") == ["cy"]
    for seat, name in enumerate(game["players"]):
        page = Tab(league.members[name], game["id"]).get().text
        points = f"Your points for the season from this game: {game['points'][seat]}."
        assert words(page, "my-place") == f"{own_place(game['places'], seat)} {points}"
        assert "first" in words(page, "prompt").lower() and "stand-in won" not in words(page, "recap")
        last = page.partition('aria-label="Final scores"')[2].partition("</ol>")[0].rpartition("<li")[2]
        assert "resigned" in last and "winner" not in last
    assert "<bdi>cy</bdi>, winner" not in Visitor(club, league.organiser).read(f"/games/{game['id']}/replay")
    assert "The stand-in for" not in Visitor(club, league.organiser).read("/").partition('id="over"')[2]


def test_each_place_has_its_words():
    told = [own_place(places, 0) for places in ((1, 2, 3), (2, 1, 3), (3, 1, 1), (1, 1, 3), (2, 2, 1))]
    assert told == [f"You came {it}." for it in ("first", "second", "third")] + [
        f"You share {it} place." for it in ("first", "second")
    ]


def test_a_season_shows_who_is_awaited_and_who_is_not_in_it(club, league):
    season, dee = "/seasons/" + league.start(players=THREE)["id"], Visitor(club, league.members["dee"])
    (game,), bo = league.games(), league.members["bo"]
    assert bo.send(game["id"], bo.turn(game["id"])["actions"][0]).ok
    page = dee.read(season)
    assert marked(page, ">to move<") == ["ann", "cy"]
    assert words(page, "onlookers") == "In the club, but not in this season: dee"
    assert ("not one of this season's players" in page, page.count("<td>–</td>")) == (True, 3)
    assert "not one of this season's players" not in Visitor(club, bo).read(season)
    assert marked(dee.read(f"/clubs/{league.club_id}"), "Not in this season") == ["dee"]


def test_an_early_end_shows_on_the_front_page_and_the_clubs(club, league):
    league.start(players=THREE)
    bo, home, (game,) = Visitor(club, league.members["bo"]), f"/clubs/{league.club_id}", league.games()
    assert "changes no standings" not in bo.read("/") and f'href="{home}"' in bo.read("/")
    assert league.organiser.post(f"{league.path}/end").ok
    assert "changes no standings" in bo.read("/")
    assert "no winner" in words(bo.read(home), "last-season")
    league.play(game)
    assert "does not count in its standings" in words(Tab(league.members["bo"], game["id"]).get().text, "my-place")


def test_only_the_organiser_sees_who_gets_no_notice(club):
    mailed = {name: club.join(name, "human", email=f"{name}@example.org") for name in ("ann", "off", "bounced", "told")}
    guest, hooked = club.join("guest", "human"), club.join("hooked", "human")
    home = f"/clubs/{club_of(club, [*mailed.values(), guest, hooked, club.join('robot')])}"
    assert mailed["off"].patch("/v1/me", {"notify_email": False}).ok
    with club.store.write() as tx:
        register_mailbox(tx, "bounced@example.org")
        mark_bounced(tx, "bounced@example.org", tx.now)
        tx.execute(update(PlayerRow).filter_by(name="hooked").values(live_webhook="set"))
    for path in (home, f"{home}/new-season"):
        page = Visitor(club, mailed["ann"]).read(path)
        assert (marked(page, "no-notice"), "@example.org" in page) == (["bounced", "guest", "off"], False)
    own = Visitor(club, guest).read(home)
    assert ("no-notice" in own, "Add or confirm your address" in own) == (False, True)


def test_addresses_known_to_be_in_the_club_are_skipped_and_no_others(club):
    ann, by_link = club.join("ann", email="ann@example.org"), club.join("bo", email="bo@example.org")
    club_id = club_of(club, [ann])
    home, host = f"/clubs/{club_id}", Visitor(club, ann)
    Visitor(club).press(invited(ann, club_id, "fred@example.org"), "join", name="Fred")
    invited(ann, club_id, "bo@example.org")
    Visitor(club, by_link).press(link_to(ann, club_id))
    club.clock.advance(days=2)
    assert "in the club already" in reason(host.press(home, "invite", addresses="fred@example.org"), "addresses")
    assert host.press(home, "invite", addresses="bo@example.org").location.endswith("done=invited#invite")
    answer = host.press(home, "invite", addresses="ann@example.org fred@example.org di@example.org")
    assert "We left out" in host.read(answer.location.partition("#")[0])
    assert [it["to"] for it in ann.get(f"/v1{home}").ok["invitations"]] == ["bo@example.org", "di@example.org"]
    assert ann.delete(f"/v1{home}/members/Fred").status == 204
    assert len(ann.post(f"/v1{home}/invitations", {"addresses": ["fred@example.org"]}).ok["invitations"]) == 3


def test_a_name_that_i_organise_leads_to_that_club_which_i_can_delete(club):
    ann = Visitor(club, club.join("ann"))
    home = led_to(ann.send("/clubs", club="Rebels"))
    club.clock.advance(hours=1)
    assert led_to(ann.send("/clubs", club="rebels")) == home
    assert "Anyone else who opens its link" in ann.read(link_to(ann.api, home.rpartition("/")[2]))
    assert "Delete the club" in ann.read(f"{home}/manage")
    ann.send(f"{home}/leave")
    assert ann.api.get("/v1/clubs").ok["clubs"] == []
    assert 'id="to-clubs"' in ann.read(home) and 'id="members-only"' in Visitor(club).read(home)


def test_the_form_for_a_game_offers_some_club_mates(club, league, monkeypatch):
    monkeypatch.setattr(sitters, "_MOST_MATES", 2)
    club_of(club, [club.join("al")])
    page = Visitor(club, league.members["bo"]).read("/new")
    assert re.findall(r'<option value="(\w+)">', page) == ["ann", "cy"]


@pytest.mark.parametrize("name", [".", ".."])
def test_the_api_takes_the_pages_escapes_for_dots(club, name):
    league = League(club, ["ann", name])
    ann = league.organiser
    assert ann.get(f"/v1/players/~{name}").ok["name"] == name
    assert (ann.get(f"/v1/players/~{name}/ratings").status, ann.get("/v1/players/~ann").status) == (200, 404)
    assert [ann.call(method, f"/v1/me/mutes/~{name}").status for method in ("PUT", "DELETE")] == [204, 204]
    assert ann.delete(f"/v1/clubs/{league.club_id}/members/~{name}").status == 204


def test_a_season_with_no_clock_is_told_why_not(league):
    refused = league.try_to_start(turn_seconds=None)
    assert (refused.status, "needs a time limit" in refused.text) == (422, True)
