import contextlib
import random
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.support.club import Club
from tests.support.live import eventually, race

EVENT_OF = {"give": "cards_given", "play": "card_played", "pass": "passed"}


def test_twenty_requests_racing_for_one_turn_add_one_move(any_server):
    club = Club(url=any_server.url)
    ann, bo, _ = trio = club.trio()
    game_id = club.playing(trio)
    before = bo.game(game_id)
    actions = (before["you"]["turn"]["actions"] * 7)[:20]

    replies = race([lambda action=action: bo.send(game_id, action) for action in actions])

    (move,) = ann.events(game_id)[before["seq"] :]
    for action, reply in zip(actions, replies, strict=True):
        won = (EVENT_OF[action["type"]], action.get("card")) == (move["type"], move.get("card"))
        assert reply.status == 200 if won else reply.refusal == (409, "turn_over")


def test_three_seats_giving_at_once_all_succeed(any_server):
    trio = Club(url=any_server.url).trio()
    game_id = trio[0].start("bo", "cy")
    gifts = [(member, member.turn(game_id)["actions"][0]) for member in trio]
    replies = race([lambda member=member, gift=gift: member.send(game_id, gift) for member, gift in gifts])
    assert [reply.status for reply in replies] == [200] * 3
    assert trio[0].game(game_id)["deal"]["phase"] == "playing"


def test_racing_repeats_of_an_idempotency_key_make_one_game(any_server):
    ann = Club(url=any_server.url).join("ann")
    body = {"opponents": ["house:easy", "house:easy"]}
    replies = race([lambda: ann.post("/v1/games", body, {"Idempotency-Key": "once"})] * 10)
    assert len({reply.ok["id"] for reply in replies}) == len(ann.get("/v1/games").ok["games"]) == 1


def test_a_server_killed_in_mid_play_keeps_every_acknowledged_move(any_server):
    club = Club(url=any_server.url)
    members = [club.join(f"bot{number}") for number in range(6)]
    games = {member: member.start("house:easy", "house:medium", rules={"target": 500}) for member in members}
    acknowledged = []

    def play(member):
        with contextlib.suppress(OSError, HTTPException):
            game = member.game(games[member])
            while turn := game["you"]["turn"]:
                action = random.choice(turn["actions"])
                seq, game = game["seq"] + 1, member.send(game["id"], action).ok
                acknowledged.append((member, seq, action))

    for moves in (60, 120):
        with ThreadPoolExecutor(len(members)) as pool:
            players = [pool.submit(play, member) for member in members]
            eventually(lambda moves=moves: len(acknowledged) >= moves)
            any_server.kill()
        assert [player.result() for player in players] == [None] * len(members)
        any_server.start()

    logs = {member: member.events(games[member]) for member in members}
    for member, seq, action in acknowledged:
        event = logs[member][seq - 1]
        assert (event["type"], event["seat"], event.get("card")) == (EVENT_OF[action["type"]], 0, action.get("card"))
    assert all(member.turn(games[member]) for member in members), "a house bot is left hanging"
    assert any_server.run("verify").returncode == 0
