import pytest
import requests

from parcellus_client import Client, NotReached
from tests.support.live import eventually


@pytest.fixture
def league(ann, sign_up):
    """A season of three that ann organises and does not play in, its first game, and its players."""
    link, players = ann.client.create_club("Chess").invite_url, [sign_up(stem) for stem in ("bob", "zoë", "di")]
    for player in players:
        player.client.join_club(link)
    names = ", ".join(player.name for player in players)
    options = "--rounds", "2", "--players", names, "--round-time", "1w", "--turn-time", "36h", "--short", "--rated"
    season_id = ann.json("season", "start", "Winter", "Cup", *options)["id"]
    game = eventually(lambda: [it for played in ann.client.season(season_id).rounds for it in played.games])[0]
    return ann.client.season(season_id), game, players


@pytest.mark.slow
def test_a_member_follows_a_game_in_which_they_do_not_sit(ann, league):
    season, game, players = league
    assert (season.name, season.round_seconds, season.turn_seconds) == ("Winter Cup", 7 * 86400, 36 * 3600)
    assert game.id in ann("season", "show", "wint").stdout and season.id in ann("seasons").stdout
    players[0].client.say(game.id, "Not for onlookers")
    for words in (["show", game.id], ["watch", game.id, "--once"]):
        said = ann(*words)
        assert "rated, a season's game" in said.stdout and "Hand" not in said.stdout
        assert not said.stderr and "onlookers" not in said.stdout
    for word in ("table", "resign", "pass", "review"):
        assert "You have no seat" in ann(word, game.id, status=1).stderr
    said = [player("resign", game.id).stdout for player in players]
    assert "season points" in said[0] and "Your rating: " in said[-1]
    assert f"Replay of game {game.id}" in ann("replay", game.id).stdout
    eventually(lambda: ann.client.season(season.id).rounds[0].games[0].points)
    assert ann("season", "show").stdout.count(" 0 (resigned)") == 3
    assert game.id in players[0]("history").stdout and "0 of 1 game" in players[0]("history").stdout
    assert "season show" in ann("watch", season.id, status=1).stderr


@pytest.mark.slow
def test_export_writes_the_servers_bytes_and_overwrites_only_if_told(server, ann, league, tmp_path):
    def sheet(name):
        headers = {"Authorization": f"Bearer {ann.client.token}"}
        return requests.get(f"{server.url}/v1/seasons/{league[0].id}/{name}.csv", headers=headers, timeout=10).content

    file = tmp_path / "out.csv"
    assert ann("season", "export").stdout_bytes == sheet("standings")
    ann("season", "export", "winter", str(file))
    assert "--force" in ann("season", "export", "--games", "-o", str(file), status=2).stderr
    assert file.read_bytes() == sheet("standings") and file.read_bytes().startswith(b"\xef\xbb\xbf")
    ann("season", "export", "--games", "-o", str(file), "--force")
    assert file.read_bytes() == sheet("games")
    assert "Cannot write" in ann("season", "export", "-o", str(tmp_path / "no" / "x"), status=2).stderr
    ann("season", "export", "--json", status=2)
    ann("season", "export", str(tmp_path / "games.csv"))
    assert (tmp_path / "games.csv").read_bytes() == sheet("games")
    assert "only CSV" in ann("season", "export", str(tmp_path / "s.xlsx"), status=2).stderr


@pytest.mark.slow
def test_sitting_out_and_ending(ann, league, at_terminal):
    season, _, (bob, *_) = league
    assert f"season sit-out {season.id}" in bob("club", "sit-out").stdout
    assert bob.json("season", "sit-out")["you"]["sits_out"]
    assert "sits out" in ann("season", "standings").stdout
    assert not bob.json("season", "sit-out", "--undo")["you"]["sits_out"]
    at_terminal()
    ann("season", "end", typing="n\n", status=1)
    assert not ann.client.season(season.id).is_over
    assert "(not counted)" in ann("season", "end", typing="y\n").stdout
    ann("season", "start", "Spring", "--rounds", "1", typing="y\n")
    assert ann.json("season", "show")["name"] == "Spring"


def test_a_lost_answer_is_asked_for_again_with_the_same_key(scripted, pauses):
    with Client(scripted.url, retries=1) as client:
        for create in (lambda: client.create_club("Chess"), lambda: client.start_season("c", "Winter", 2)):
            scripted.answers += [None, None]
            with pytest.raises(NotReached):
                create()
    keys = [request.headers["Idempotency-Key"] for request in scripted.requests]
    assert keys[0] == keys[1] != keys[2] == keys[3]


def test_a_proxys_page_is_not_taken_for_csv(scripted):
    scripted.answers.append((200, b"<html>", {"Content-Type": "text/html"}))
    with Client(scripted.url) as client, pytest.raises(NotReached):
        client.standings_csv("s")
