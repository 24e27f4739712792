import pytest


def test_an_open_seat_is_listed_joined_and_filled(ann, sign_up):
    bob = sign_up("bob")
    assert "waiting for 2 players to join" in ann("new", "open", "open", "--turn-time", "36h").stdout
    game_id = ann.client.games()[0].id
    assert f"{game_id}  {ann.name}  (2 open seats, to 30 points, 36h a turn)" in bob("lobby").stdout
    assert bob.json("lobby") == bob.client.lobby().raw
    assert ann.json("join", game_id, status=1)["code"] == "already_seated"
    assert bob.json("join")["you"]["seat"] == 1
    assert "that you started" in bob("fill", status=1).stderr
    assert ann.json("fill", "--seat", "1", status=1)["code"] == "no_open_seat"
    game = ann.json("fill", "easy", "--seat", "2")
    assert (game["status"], game["seats"][2]["name"]) == ("playing", "house:easy")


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
    assert f"waiting for {bob.name} and {address}" in shown and "invitation sent" in shown and "seat 2 " not in shown
    assert f"--seat 2 for {address}" in ann("fill", "link", status=1).stderr
    shown = bob("decline").stdout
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
