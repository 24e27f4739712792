"""Which notices are queued, and for whom."""


def told(club, kind):
    return [notice.address.partition("@")[0] for notice in club.notices(kind)]


def test_each_turn_is_told_once_to_its_player(club):
    trio = club.trio(mail=True)
    game_id = club.playing(trio)
    assert told(club, "turn") == ["ann", "bo", "cy", "bo"]
    action = trio[1].turn(game_id)["actions"][0]
    assert trio[1].send(game_id, action).ok == trio[1].send(game_id, action).ok
    assert told(club, "turn")[4:] == ["cy"]


def test_an_unconfirmed_address_gets_only_its_code_and_invitations(club):
    ann, bo = club.join("ann"), club.join("bo", kind="human", email="bo@example.org", confirmed=False)
    assert club.play_out([ann, bo], ann.start("bo", "house:easy", rules={"target": 3}))["status"] == "finished"
    assert [notice.kind for notice in club.notices()] == ["confirm_code", "invitation"]


def test_confirming_brings_the_turns_that_are_waiting(club):
    ann = club.join("ann", email="ann@example.org", confirmed=False)
    game_id = ann.start("house:easy", "house:easy")
    assert ann.post("/v1/me/email/confirm", {"code": club.code_for("ann@example.org")}).ok
    assert [notice.game_id for notice in club.notices("turn")] == [game_id]


def test_everyone_who_wants_mail_is_told_of_the_end_once(club):
    trio = club.trio(mail=True)
    assert trio[2].patch("/v1/me", {"notify_email": False}).ok
    club.play_out(trio, club.playing(trio, rules={"target": 3}))
    assert told(club, "game_over") == ["ann", "bo"]
    assert "cy" not in told(club, "turn")


def test_a_decline_is_told_to_the_other_two(club):
    ann, bo, _ = club.trio(mail=True, kind="human")
    assert bo.act(ann.start("bo", "cy"), "decline").ok
    assert (told(club, "invitation"), told(club, "game_over")) == (["bo", "cy"], ["ann", "cy"])
