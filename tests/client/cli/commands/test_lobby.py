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
