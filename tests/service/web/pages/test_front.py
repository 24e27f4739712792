import re

import pytest

from tests.service.web.guest import Guest, kept, led_to, reason

FRIENDS = {"friend1": "bo@example.org", "friend2": "cy@example.org"}


def invited(club):
    return sorted(notice.address for notice in club.notices("invitation"))


def listed(page, section):
    return re.findall(r'href="/games/(\w+)"', page.partition(f'id="{section}"')[2].partition("</section>")[0])


def test_a_name_is_enough_to_play_the_house(club):
    guest = Guest(club)
    table = led_to(guest.send("/", name=" Åse "))
    (game,) = guest.games
    assert table == f"/games/{game['id']}"
    assert [seat["name"] for seat in game["seats"]] == ["Åse", "house:easy", "house:medium"]
    assert "Only this browser holds your games" in guest.read("/")


def test_a_refused_name_is_kept_with_the_reason(club):
    club.join("ann")
    for name, why in (("ANN", "is taken"), ('<b>"x', "may hold letters"), ("", "1 to 32")):
        answer = Guest(club).send("/", name=name)
        assert why in reason(answer, "name")
        assert kept(answer)["name"] == name


def test_a_private_server_asks_for_its_signup_code(open_club):
    guest = Guest(open_club(PARCELLUS_SIGNUP_CODE="sesame"))
    assert "not this server's" in reason(guest.send("/", name="ann", signup_code="barley"), "signup_code")
    refused = guest.send("/invite", name="ann", email="ann@example.org", **FRIENDS)
    assert "needs a signup code" in reason(refused, "signup_code")
    assert led_to(guest.send("/", name="ann", signup_code="sesame")).startswith("/games/")


def test_a_double_tap_makes_one_player_and_one_game(club):
    guest = Guest(club)
    form = guest.form("/")
    table = led_to(guest.post(form, name="ann"))
    assert led_to(guest.post(form, name="ann")) == "/"
    # The browser dropped the first answer, cookie and all.
    guest.client.delete_cookie("parcellus")
    assert led_to(guest.post(form, name="ann")) == table
    assert len(guest.games) == 1

    assert "is taken" in reason(Guest(club).send("/", name="ann"), "name")
    guest.client.delete_cookie("parcellus")
    club.clock.advance(minutes=2)
    assert "is taken" in reason(guest.post(form, name="ann"), "name")


def test_a_newcomer_invites_two_friends_once_their_own_address_is_confirmed(club):
    guest = Guest(club)
    assert led_to(guest.send("/invite", name="ann", email="ann@example.org", length="short", **FRIENDS))
    assert "not a code" in reason(guest.send("/invite/code", code="nope"), "code")
    assert "not sent yet" in guest.read("/")
    assert FRIENDS.items() <= guest.form("/invite")[1].items()
    assert invited(club) == []

    guest.send("/invite/code", do="again")
    assert len(club.notices("confirm_code")) == 2
    table = led_to(guest.send("/invite/code", code=club.code_for("ann@example.org")))
    assert [(f"/games/{game['id']}", game["rules"]["target"]) for game in guest.games] == [(table, 12)]
    assert invited(club) == list(FRIENDS.values())
    assert "not sent yet" not in guest.read("/")


def test_wrong_addresses_are_refused_before_anything_is_mailed(club):
    guest, before = Guest(club), club.stored()
    answer = guest.send("/invite", name="a/b", email="ann@example.org", friend1="bo", friend2="cy@example.org")
    assert "@" in reason(answer, "friend1")
    assert "may hold" in reason(answer, "name")
    assert kept(answer)["friend2"] == "cy@example.org"
    assert "of their own" in reason(guest.send("/invite", name="ann", email="CY@example.org", **FRIENDS), "friend2")
    assert club.stored() == before


def test_only_its_owner_learns_that_an_address_has_a_player(club):
    club.join("ann", email="ann@example.org")
    seen = []
    for name, address in (("new", "new@example.org"), ("annie", "ann@example.org")):
        guest = Guest(club)
        answer = guest.send("/invite", name=name, email=address, **FRIENDS)
        seen.append(re.sub(r'value="\w+"', "", guest.read(led_to(answer))).replace(address, ""))
    assert seen[0] == seen[1]

    assert led_to(guest.send("/invite/code", code=club.code_for("ann@example.org"))) == "/login/code"
    assert led_to(guest.send("/login/code", code=club.code_for("ann@example.org"))) == "/invite"
    assert led_to(guest.send("/invite")).startswith("/games/")
    assert guest.me["name"] == "ann"
    assert invited(club) == list(FRIENDS.values())
    assert club.join("annie"), "the name that was only a way in is free again"


def test_the_friends_addresses_outlast_logging_in(club):
    club.join("ann", email="ann@example.org")
    guest = Guest(club)
    assert led_to(guest.send("/invite", do="log_in", **FRIENDS)) == "/login"
    guest.send("/login", email="ann@example.org")
    assert led_to(guest.send("/login/code", code=club.code_for("ann@example.org"))) == "/invite"
    assert FRIENDS.items() <= guest.form("/invite")[1].items()
    guest.send("/invite", do="drop")
    assert guest.form("/invite")[1]["friend1"] == ""


def test_the_new_game_form_makes_one_game_for_each_different_wish(club):
    club.join("bo")
    guest = Guest(club, club.join("ann"))
    form, wish = guest.form("/new"), {"friend1": "BO", "seat2": "house:medium", "preset": "shields", "clock": "none"}
    assert led_to(guest.post(form, **wish)) == led_to(guest.post(form, **wish))
    (game,) = guest.games
    assert [seat["name"] for seat in game["seats"]] == ["ann", "bo", "house:medium"]
    assert (game["rules"]["climb"], game["rules"]["target"], game["turn_seconds"]) == ("next_higher", 30, None)
    guest.post(form, **{**wish, "clock": "3600"})
    assert [game["turn_seconds"] for game in guest.games] == [3600, None]


def test_a_refused_opponent_is_named_beside_their_seat(club):
    club.join("bo")
    guest = Guest(club, club.join("ann"))
    for friend, why in (("zed", "No player"), ("bo", "two seats"), ("z@example.org", "confirm"), ("", "Give a")):
        answer = guest.send("/new", friend1="bo", friend2=friend, length="short")
        assert why in reason(answer, "friend2")
        assert {"friend1": "bo", "friend2": friend, "length": "short"}.items() <= kept(answer).items()
    assert guest.games == []


@pytest.mark.parametrize("database", [{}])
def test_my_games_are_those_waiting_for_me_then_running_then_finished(club):
    ann = club.join("ann")
    called_off = [ann.start("open", "open") for _ in range(11)]
    for game_id in called_off:
        ann.post(f"/v1/games/{game_id}/cancel")
    finished = ann.start("house:easy", "house:easy", rules={"target": 1})
    won = club.play_out([ann], finished)["winner"] == 0
    slow, urgent = (ann.start("house:easy", "house:easy", turn_seconds=time) for time in (3 * 86400, 5 * 3600))
    waiting = ann.start("open", "open")

    guest = Guest(club, ann)
    page = guest.read("/")
    assert (listed(page, "to-move"), listed(page, "running")) == ([urgent, slow], [waiting])
    assert "5 hours left" in page
    assert ("You won" if won else "house:easy</bdi> won") in page
    older = guest.read(re.search(r'href="([^"#]+)#over">Older', page)[1])
    assert listed(page, "over") + listed(older, "over") == [finished, *reversed(called_off)]
    assert "Older" not in older
    assert guest.client.get("/?over=nonsense").status_code == 404


def test_the_lobby_seats_the_first_to_join(club):
    ann, bo, cy = (Guest(club, member) for member in club.trio())
    game_id = ann.api.start("open", "house:easy")
    assert "Yours" in ann.read("/lobby")
    first, late = bo.form("/lobby"), cy.form("/lobby")
    assert led_to(bo.post(first, game=game_id)) == led_to(bo.post(first, game=game_id)) == f"/games/{game_id}"
    assert "no open seat" in reason(cy.post(late, game=game_id), "form")
    assert bo.games[0]["status"] == "playing"
