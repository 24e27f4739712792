import re
from urllib.parse import urlencode

from tests.service.web.guest import Guest, kept, led_to, reason

FRIENDS = {"friend1": "bo@example.org", "friend2": "cy@example.org"}


def invited(club):
    return sorted(notice.address for notice in club.notices("invitation"))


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
    answer = guest.send("/invite", name="a/b", email="ann@example.org", friend1="bo@", friend2="cy@example.org")
    assert "@" in reason(answer, "friend1")
    assert "may hold" in reason(answer, "name")
    assert kept(answer)["friend2"] == "cy@example.org"
    assert "is you" in reason(guest.send("/invite", name="ann", email="CY@example.org", **FRIENDS), "friend2")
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
    assert led_to(guest.send("/login/code", code=club.code_for("ann@example.org"))) == "/new"
    assert led_to(guest.send("/new")).startswith("/games/")
    assert guest.me["name"] == "ann"
    assert invited(club) == list(FRIENDS.values())
    assert club.join("annie"), "the name that was only a way in is free again"


def test_the_friends_addresses_outlast_logging_in(club):
    club.join("ann", email="ann@example.org")
    guest = Guest(club)
    assert led_to(guest.send("/invite", do="log_in", **FRIENDS)) == "/login"
    guest.send("/login", email="ann@example.org")
    assert led_to(guest.send("/login/code", code=club.code_for("ann@example.org"))) == "/new"
    assert FRIENDS.items() <= guest.form("/new")[1].items()
    guest.send("/invite", do="drop")
    assert guest.form("/invite")[1]["friend1"] == ""


def test_the_new_game_form_makes_one_game_for_each_different_wish(club):
    club.join("bo")
    guest = Guest(club, club.join("ann"))
    form, wish = (
        guest.form("/new"),
        {"seat1": "friend", "friend1": "BO", "seat2": "house:medium", "preset": "shields", "clock": "none"},
    )
    assert led_to(guest.post(form, **wish)) == led_to(guest.post(form, **wish))
    (game,) = guest.games
    assert [seat["name"] for seat in game["seats"]] == ["ann", "bo", "house:medium"]
    assert (game["rules"]["climb"], game["rules"]["target"], game["turn_seconds"]) == ("next_higher", 30, None)
    guest.post(form, **{**wish, "clock": "3600"})
    assert [game["turn_seconds"] for game in guest.games] == [3600, None]


def test_a_refused_opponent_is_named_beside_their_seat(club):
    club.join("bo")
    guest = Guest(club, club.join("ann"))
    for friend, why in (("zed", "No player"), ("bo", "other seat"), ("Ann", "is you"), ("", "Give a")):
        answer = guest.send("/invite", friend1="bo", friend2=friend, length="short")
        assert why in reason(answer, "friend2")
        assert {"friend1": "bo", "friend2": friend, "length": "short"}.items() <= kept(answer).items()
    both = guest.send("/invite", friend1="yan", friend2="zed")
    assert "No player" in reason(both, "friend1")
    assert "No player" in reason(both, "friend2")
    assert guest.games == []


def test_a_name_is_enough_to_get_a_link_for_two_friends(club):
    guest = Guest(club)
    form = guest.post(("/new", guest.form("/")[1]), do="friends", name="Hal O'Neil")
    assert club.stored()["players"] == []
    assert "/join/" in guest.read(led_to(guest.post(("/new", kept(form)), title="Sunday", note="Bring luck")))
    (game,) = guest.games
    assert [(seat["name"], seat["by_link"]) for seat in game["seats"]] == [("Hal O'Neil", False), *[(None, True)] * 2]
    assert (game["on_decline"], game["title"], game["last_message"]) == ("reopen", "Sunday", 1)


def test_those_whom_i_have_played_are_offered(club):
    ann, _, _ = trio = club.trio()
    club.playing(trio)
    ann.start(club.join("dee", "human").name, "open")
    guest = Guest(club, ann)
    assert re.findall(r'name="seat1" value="player:(\w+)"', guest.read("/new")) == ["bo", "cy"]
    guest.send("/new", seat1="player:cy", seat2="house:easy")
    assert [seat["name"] for seat in guest.games[0]["seats"]] == ["ann", "cy", "house:easy"]


def test_invitations_that_the_first_release_put_aside_are_still_sent(club):
    guest = Guest(club, club.join("ann", email="ann@example.org", confirmed=False))
    guest.client.set_cookie("parcellus_invite", urlencode({**FRIENDS, "length": "short", "key": "k"}))
    assert led_to(guest.send("/invite/code", code=club.code_for("ann@example.org"))).startswith("/games/")
    assert invited(club) == list(FRIENDS.values())


def test_the_longest_form_fits_into_its_cookie(club):
    guest, longest = Guest(club), {"title": "🂡" * 60, "note": "🂡" * 500, "friend1": "a" * 254, "friend2": "b" * 254}
    guest.send("/invite", do="log_in", **longest)
    assert len(guest.client.get_cookie("parcellus_invite").value) < 4000
    assert longest.items() <= guest.form("/new")[1].items()


def test_the_lobby_seats_the_first_to_join(club):
    ann, bo, cy = (Guest(club, member) for member in club.trio())
    game_id = ann.api.start("open", "house:easy")
    assert "Yours" in ann.read("/lobby")
    first, late = bo.form("/lobby"), cy.form("/lobby")
    assert led_to(bo.post(first, game=game_id)) == led_to(bo.post(first, game=game_id)) == f"/games/{game_id}"
    assert "no open seat" in reason(cy.post(late, game=game_id), "form")
    assert bo.games[0]["status"] == "playing"
