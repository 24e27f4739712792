from functools import partialmethod

import pytest

from parcellus_client import Client


def test_an_open_seat_is_listed_joined_and_filled(ann, sign_up):
    bob = sign_up("bob")
    assert "waiting for 2 players to join" in ann("new", "open", "open", "--turn-time", "36h").stdout
    game_id = ann.client.games()[0].id
    assert f"{game_id}  {ann.name}  (2 open seats, to 30 points, 36h a turn)" in bob("lobby").stdout
    assert bob.json("lobby") == bob.client.lobby().raw
    assert ann.json("join", game_id, status=1)["code"] == "already_seated"
    assert f"{game_id}  {ann.name}  (your game; 2 open seats" in ann("lobby").stdout
    assert f"{game_id} call-off" in ann("stand", status=1).stderr
    bob("join")
    assert "(you have a seat; 1 open seat" in bob("lobby").stdout
    assert f"`parcellus join {game_id}` takes it again" in bob("stand").stdout
    assert bob.json("join")["you"]["seat"] == 1
    assert "that you started" in bob("fill", status=1).stderr
    assert ann.json("fill", "--seat", "1", status=1)["code"] == "no_open_seat"
    game = ann.json("fill", "easy", "--seat", "2")
    assert (game["status"], game["seats"][2]["name"]) == ("playing", "house:easy")


def test_the_lobby_is_listed_a_page_at_a_time(ann):
    games = [ann.client.create_game(["open", "open"]).id for _ in range(2)]
    pages = [ann("lobby", "--limit", "1").stdout]
    while "--cursor" in pages[-1]:
        pages.append(ann("lobby", "--limit", "1", "--cursor", pages[-1].split()[-1]).stdout)
    assert [page.split()[0] for page in pages if page.split()[0] in games] == games
    assert "No game on this page" in ann("lobby", "--cursor", f"9999-0-{games[0]}").stdout
    for game_id in games:
        ann.client.call_off(game_id)


def test_join_looks_past_a_page_of_my_own_games(ann, sign_up, monkeypatch):
    bob = sign_up("bob")
    own, theirs = (it.client.create_game(["open", "open"]).id for it in (ann, bob))
    monkeypatch.setattr(Client, "lobby", partialmethod(Client.lobby, limit=1))
    assert ann.json("join")["id"] == theirs
    ann.client.call_off(own)
    bob.client.call_off(theirs)


def test_call_off_takes_my_one_waiting_game(ann):
    ann.sorted_game()
    first, second = (ann.client.create_game(["open", "house:easy"]) for _ in range(2))
    ann("call-off", status=2)
    assert ann.json("call-off", first.id)["status"] == "abandoned"
    assert ann.json("call-off")["id"] == second.id


@pytest.mark.slow
def test_the_creator_sees_who_said_no_and_mends_the_table(ann, sign_up, confirmed, at_terminal):
    bob, address = sign_up("bob"), f"friend.of.{ann.name[4:]}@example.org"
    assert "`link`" in ann("new", bob.name, address, status=1).stderr
    confirmed(ann)
    shown = ann("new", bob.name, address, "--on-decline", "reopen").stdout
    game = ann.client.games()[0]
    assert f"waiting for {bob.name} and {address}" in shown and "invited" in shown and "seat 2 " not in shown
    assert f"--seat 2 for {address}" in ann("fill", "link", status=1).stderr
    assert (
        f"This is about game {game.id} (you, {bob.name}, {address})."
        in ann("fill", "nobody", "--seat", "1", status=1).stderr
    )
    assert f"{ann.name}, you, an invited guest  (" in bob("games").stdout
    shown = bob("decline").stdout
    assert f"you, {bob.name} (declined), {address}" in ann("games").stdout
    assert "accept` takes it" in shown and "None" not in shown
    assert f"{bob.name} declined. To fill that seat:" in ann("show").stdout
    assert "waiting for you to fill a seat" in ann("turns").stdout
    assert "you said no" in bob("games").stdout
    assert bob.json("accept")["seats"][1]["accepted"]
    assert "stand` gives up" in bob("decline", status=1).stderr

    at_terminal()
    bob("stand", typing="\n", status=1)
    bob("stand", "--yes")
    assert "/join/" in ann("fill", "link").stdout
    assert "gone to someone else" in bob("accept", game.id, status=1).stderr
    fill = ("fill", "house:medium", "--seat", "2", "--game", game.id)
    assert f"End the invitation to {address}" in ann(*fill, typing="n\n", status=1).stderr
    ann(*fill, typing="y\n")
    assert "End the link" in ann("fill", "house:medium", "--game", game.id, typing="y\n").stderr
    assert ann.client.game(game.id).status == "playing"


def test_declining_asks_a_person_first_and_says_what_it_does(ann, sign_up, at_terminal):
    bob = sign_up("bob")
    at_terminal()
    for on_decline, effect in (("abandon", "ends the game for everyone"), ("reopen", "fills your seat")):
        game = ann.client.create_game([bob.name, "invite:link"], on_decline=on_decline)
        assert effect in bob("decline", typing="\n", status=1).stderr
        bob("decline", typing="y\n")
        assert ann.client.game(game.id).is_over == (on_decline == "abandon")


def test_a_level_is_a_house_bot_unless_a_player_has_that_name(ann, sign_up):
    def seated(*words):
        return [seat["name"] for seat in ann.json(*words)["seats"][1:]]

    assert seated("new", "easy", "Hard") == ["house:easy", "house:hard"]
    assert '"nobody"' in ann("new", "easy", "nobody", status=1).stderr
    assert ann("new", ann.name, "hard", status=1).stderr.startswith(f'"{ann.name}" is you')
    assert ann("new", "open", "x" * 400, status=1).stderr.startswith("xxx")
    assert ann("new", "open", "bo@", status=1).stderr.startswith('"bo@" is not an address')
    other = sign_up("bob")
    other.client.update_me(name="easy")
    try:
        ann("new", "link", "link")
        assert seated("fill", "player:easy", "--seat", "1") == ["easy", None]
        assert seated("fill", "easy") == ["house:easy", "house:easy"]
        assert seated("new", "easy", "hard") == ["easy", "house:hard"]
        assert seated("new", "hard", "easy") == ["house:hard", "easy"]
    finally:
        other.client.update_me(name=other.name)


def test_master_is_the_house_bot_unless_a_script_could_mean_a_player(ann, sign_up, at_terminal):
    def seated(*words):
        ann(*words)
        game = ann.client.games(limit=1)[0]
        if game.status == "waiting":
            ann.client.call_off(game.id)
        return [seat.name for seat in game.seats[1:]]

    def filled(*words):
        ann.client.create_game(["open", "house:easy"])
        return seated("fill", *words)[0]

    assert seated("new", "Master", "easy") == ["house:master", "house:easy"]
    assert filled("master") == filled("master", "--seat", "1") == "house:master"
    other = sign_up("bob")
    other.client.update_me(name="master")
    try:
        assert seated("new", "master", "house:master") == ["master", "house:master"]
        assert filled("master") == filled("master", "--seat", "1") == "master"
        at_terminal()
        assert (filled("master"), filled("player:master")) == ("house:master", "master")
    finally:
        other.client.update_me(name=other.name)


def test_with_no_invitation_no_other_game_is_answered_and_scripts_get_the_same_codes(ann, sign_up):
    def refused(code, status=1):
        assert ann.json("accept", status=status)["code"] == code
        told = ann("decline", status=status).stderr
        assert told.startswith("No invitation waits for you.") and "confirmed that address" in told

    refused("not_found")
    game = ann.sorted_game()
    refused("wrong_phase")
    ann.sorted_game()
    refused("not_found", status=2)
    ann("show", game.id)
    ann.client.act(game.id, game.turn.actions[0])
    refused("wrong_phase")
    bob = sign_up("bob")
    first = bob.client.create_game([ann.name, "house:easy"])
    assert ann.json("accept")["id"] == first.id
    # An answer to an invitation that has gone must not reach the next one.
    gone = bob.client.create_game([ann.name, "house:easy"])
    ann("show", gone.id)
    bob.client.call_off(gone.id)
    bob.client.create_game([ann.name, "house:easy"])
    assert gone.id in ann("accept", status=1).stderr


def test_a_player_called_link_is_still_invited_by_a_script(ann, sign_up, at_terminal):
    other = sign_up("bob")
    other.client.update_me(name="link")
    try:
        assert ann.json("new", "link", "invite:link")["seats"][1]["name"] == "link"
        at_terminal()
        ann("new", "link", "Link")
        assert [(seat.by_link, seat.name) for seat in ann.client.games()[0].seats[1:]] == [
            (True, None),
            (False, "link"),
        ]
    finally:
        other.client.update_me(name=other.name)
