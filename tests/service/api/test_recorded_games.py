"""Whole games, made by a separate program from the rules, replayed over HTTP."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

from tests.support.club import Club, Reply

ALL = range(1, 61)
SOME = (19, 31, 54, 60)


def replay(trio, match, name):
    """Yields each request, as who makes it, the method, the path and the body, and is sent the answer."""
    game_id = trio[0].start(trio[1].name, trio[2].name, rules=match["rules"], setup=match["setup"])
    for number, step in enumerate(match["steps"], 1):
        member, where = trio[step["seat"]], f"{name}, step {number}"
        turn = (yield member, "GET", f"/v1/games/{game_id}", None)["you"]["turn"]
        assert turn, where
        playable = [action["card"] for action in turn["actions"] if action["type"] == "play"]
        assert sorted(playable) == sorted(step.get("playable", [])), where
        game = yield member, "POST", f"/v1/games/{game_id}/actions", {**step["action"], "turn": turn["id"]}
        assert [seat["score"] for seat in game["seats"]] == step["scores"], where
    assert (game["status"], game["winner"]) == ("finished", match["winner"]), name


def side_by_side(port, replays):
    """Each game has a connection, and all ask before any listens, so that their moves share the server's commits."""
    with ExitStack() as stack:
        lines = {game: stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=60))) for game in replays}
        requests = {game: next(game) for game in replays}
        while requests:
            for game, (member, method, path, body) in requests.items():
                headers = {"Authorization": f"Bearer {member.token}"}
                lines[game].request(method, path, body and json.dumps(body).encode(), headers)
            for game in list(requests):
                answer = lines[game].getresponse()
                try:
                    requests[game] = game.send(Reply(answer.status, answer.headers, answer.read()).ok)
                except StopIteration:
                    del requests[game]


def replay_games(server, numbers):
    lines = Path(__file__).with_name("matches.jsonl").read_text().splitlines()
    assert len(lines) == len(ALL)
    trio = Club(url=server.url).trio()
    side_by_side(server.port, [replay(trio, json.loads(lines[number - 1]), f"game {number}") for number in numbers])
    return len(numbers)


def test_four_recorded_games_have_the_same_legal_cards_scores_and_winner(any_server):
    assert replay_games(any_server, SOME) == 4


def test_so_have_all_sixty(shared_server):
    assert replay_games(shared_server, ALL) == 60
