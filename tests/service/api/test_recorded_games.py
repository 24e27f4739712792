"""Whole games, made by a separate program from the rules, replayed over HTTP."""

import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from tests.support.club import Club, Reply

ALL = range(1, 61)
SOME = (19, 31, 54, 60)


class Connected(Club):
    """On one kept connection, as there are thousands of requests."""

    def __init__(self, connection):
        super().__init__()
        self.connection = connection

    def send(self, method, path, headers, data):
        self.connection.request(method, path, data and data.encode(), headers)
        answer = self.connection.getresponse()
        return Reply(answer.status, answer.headers, answer.read())


def replay(trio, match, name):
    game_id = trio[0].start(trio[1].name, trio[2].name, rules=match["rules"], setup=match["setup"])
    for number, step in enumerate(match["steps"], 1):
        member, where = trio[step["seat"]], f"{name}, step {number}"
        turn = member.turn(game_id)
        assert turn, where
        playable = [action["card"] for action in turn["actions"] if action["type"] == "play"]
        assert sorted(playable) == sorted(step.get("playable", [])), where
        game = member.send(game_id, {**step["action"], "turn": turn["id"]}).ok
        assert [seat["score"] for seat in game["seats"]] == step["scores"], where
    assert (game["status"], game["winner"]) == ("finished", match["winner"]), name


def replay_games(server, numbers):
    lines = Path(__file__).with_name("matches.jsonl").read_text().splitlines()
    assert len(lines) == len(ALL)
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        trio = Connected(connection).trio()
        for number in numbers:
            replay(trio, json.loads(lines[number - 1]), f"game {number}")
    return len(numbers)


def test_four_recorded_games_have_the_same_legal_cards_scores_and_winner(any_server):
    assert replay_games(any_server, SOME) == 4


def test_so_have_all_sixty(shared_server):
    assert replay_games(shared_server, ALL) == 60
