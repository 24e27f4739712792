from parcellus_service.games.store import audit
from tests.support.club import Club
from tests.support.live import race


def lobby(member):
    return member.get("/v1/lobby").ok["games"]


def test_an_open_seat_is_listed_until_someone_takes_it(club):
    ann, bo, cy = club.trio()
    game = ann.start("open", "OPEN")
    ann.start("bo", "cy")
    (listed,) = lobby(bo)
    assert (listed["id"], listed["you"], listed["to_act"]) == (game, None, [])
    assert bo.get(f"/v1/games/{game}").status == 404
    assert ann.post(f"/v1/games/{game}/join").refusal == (409, "already_seated")
    assert bo.post(f"/v1/games/{game}/join").ok["status"] == "waiting"
    assert cy.post(f"/v1/games/{game}/join").ok["you"]["turn"]
    assert club.join("di").post(f"/v1/games/{game}/join").refusal == (409, "no_open_seat")
    assert (lobby(bo), audit.verify(club.store, game)) == ([], None)


def test_of_those_who_race_for_the_last_seat_one_gets_it(any_server):
    club = Club(url=any_server.url)
    game = club.join("host").start("open", "house:easy")
    racers = [club.join(f"racer{number}") for number in range(8)]
    replies = race([lambda racer=racer: racer.post(f"/v1/games/{game}/join") for racer in racers])
    assert sorted(reply.status for reply in replies) == [200] + [409] * 7


def test_only_the_creator_may_call_a_game_off_and_only_before_the_deal(club):
    ann, bo, _ = club.trio(mail=True)
    game = ann.start("bo", "open")
    assert bo.post(f"/v1/games/{game}/cancel").refusal == (403, "not_creator")
    assert ann.post(f"/v1/games/{game}/cancel").ok["status"] == "abandoned"
    assert ([row.seat for row in club.notices("game_over")], lobby(bo)) == ([1], [])
    assert ann.post(f"/v1/games/{ann.start('bo', 'cy')}/cancel").refusal == (409, "game_started")


def test_a_house_bot_fills_an_empty_or_unanswered_seat(club):
    ann, bo, _ = club.trio(auto_accept=False)
    game = ann.start("bo", "open")
    assert ann.post(f"/v1/games/{game}/fill", {"seat": 2, "opponent": "house:easy"}).ok["status"] == "waiting"
    assert ann.post(f"/v1/games/{game}/fill", {"seat": 2}).refusal == (409, "no_open_seat")
    filled = ann.post(f"/v1/games/{game}/fill", {}).ok
    assert [seat["name"] for seat in filled["seats"]] == ["ann", "house:medium", "house:easy"]
    assert (bo.get(f"/v1/games/{game}").status, bo.get("/v1/turns").ok["games"]) == (404, [])
    assert audit.verify(club.store, game) is None


def test_a_rematch_has_the_same_players_neighbours_and_rules(club):
    ann, bo, cy = trio = club.trio(auto_accept=False)
    old = club.playing(trio, rules={"target": 2}, turn_seconds=600)
    assert bo.post(f"/v1/games/{old}/rematch").refusal == (409, "game_not_over")
    rules = club.play_out(trio, old)["rules"]
    games = [member.post(f"/v1/games/{old}/rematch").ok for member in (bo, cy, bo, ann)]
    new = games[-1]
    assert {game["id"] for game in games} == {ann.game(old)["rematch"]}
    assert [seat["name"] for seat in new["seats"]] == ["bo", "cy", "ann"]
    assert (new["status"], new["rules"], new["turn_seconds"], new["practice"]) == ("playing", rules, 600, False)


def test_if_all_ask_for_a_rematch_at_once_there_is_one_game(any_server):
    club = Club(url=any_server.url)
    trio = club.trio()
    old = club.play_out(trio, club.playing(trio, rules={"target": 1}))["id"]
    replies = race([lambda member=member: member.post(f"/v1/games/{old}/rematch") for member in trio * 2])
    assert len({reply.ok["id"] for reply in replies}) == 1


def test_a_rematch_that_was_declined_can_be_asked_for_again(club):
    ann, bo, _ = trio = club.trio(auto_accept=False)
    old = club.play_out(trio, club.playing(trio, rules={"target": 1}))["id"]
    assert bo.act(ann.post(f"/v1/games/{old}/rematch").ok["id"], "decline").ok
    assert bo.post(f"/v1/games/{old}/rematch").ok["status"] == "waiting"
