from parcellus_service.games.store import audit

RESIGN, RETURN = {"type": "resign"}, {"type": "return"}


def test_the_stand_in_takes_a_resigned_seat_for_good_and_the_others_finish(club):
    ann, bo, cy = trio = club.trio()
    game = club.playing(trio, rules={"target": 8})
    turn = bo.turn(game)
    resigned = bo.send(game, RESIGN).ok
    assert (resigned["seats"][1]["stand_in"], resigned["deal"]["parcel"]) == (True, ["JS", "QC"])
    assert bo.send(game, RESIGN).ok["seq"] == resigned["seq"]
    assert bo.send(game, RETURN).refusal == (409, "resigned")
    assert "the stand-in played QC" in bo.send(game, turn["actions"][-1]).json["detail"]
    assert club.play_out([ann, cy], game)["status"] == "finished"
    assert [ann.send(game, {"type": kind}).refusal for kind in ("resign", "return", "cancel_order")] == [
        (409, "game_over")
    ] * 3


def test_a_game_is_abandoned_once_all_its_players_have_resigned(club):
    ann = club.join("ann", email="ann@example.org")
    game = ann.send(ann.start("house:easy", "house:medium"), RESIGN).ok
    assert (game["status"], game["paused"], game["to_act"]) == ("abandoned", False, [])
    assert club.notices("game_over") == []
    assert audit.verify(club.store, game["id"]) is None


def test_resigning_before_the_deal_calls_the_game_off(club):
    ann, bo, _ = club.trio(mail=True, auto_accept=False)
    for member in (ann, bo):
        assert member.send(ann.start("bo", "cy"), RESIGN).ok["status"] == "abandoned"
    assert [row.seat for row in club.notices("game_over")] == [1, 2, 0, 2]


def test_a_guest_who_resigns_before_the_deal_leaves_the_game_to_the_others(club):
    ann, bo, cy = club.trio()
    game = ann.start("open", "open", rules={"target": 3})
    assert bo.post(f"/v1/games/{game}/join").ok
    assert bo.send(game, RESIGN).ok["status"] == "waiting"
    assert cy.post(f"/v1/games/{game}/join").ok
    assert club.play_out([ann, cy], game)["status"] == "finished"


def test_leaving_erases_the_player_and_keeps_the_others_records(club):
    ann, cy = club.join("ann", email="ann@example.org"), club.join("cy")
    leaver = club.join("Zelda", email="zelda@example.org")
    trio = [ann, leaver, cy]
    finished = club.play_out(trio, club.playing(trio, rules={"target": 2}))["id"]
    playing, invited = club.playing(trio), ann.start("zelda@example.org", "cy")
    record = ann.get(f"/v1/games/{finished}/record").ok

    assert leaver.delete("/v1/me").status == 204

    assert leaver.get("/v1/me").status == 401
    assert "zelda" not in str(club.stored()).lower()
    assert ann.get(f"/v1/games/{finished}/record").ok == record
    assert ann.game(finished)["seats"][1]["name"] == "Former player"
    assert (ann.game(playing)["seats"][1]["resigned"], ann.game(invited)["status"]) == (True, "abandoned")
    assert [audit.verify(club.store, game) for game in (finished, playing, invited)] == [None] * 3
    assert ann.post("/v1/games", {"opponents": ["Former player", "cy"]}).refusal == (422, "unknown_player")
    assert ann.post(f"/v1/games/{finished}/rematch").refusal == (409, "no_rematch")
    assert club.join("Zelda", email="zelda@example.org").get("/v1/games").ok["games"] == []
