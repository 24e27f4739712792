import json
import subprocess

import pytest

BOTS = ("house:easy", "house:medium")


def test_new_passes_on_its_options(ann):
    game = ann.json("new", *BOTS, "--short", "--preset", "shields", "--rule", "giving=alternate", "--turn-time", "36h")
    assert (game["rules"]["target"], game["rules"]["climb"], game["rules"]["giving"]) == (
        12,
        "next_higher",
        "alternate",
    )
    assert game["turn_seconds"] == 36 * 3600
    game = ann.json("new", *BOTS, "--rule", "target=7", "--turn-time", "none")
    assert (game["rules"]["target"], game["turn_seconds"]) == (7, None)


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (("nobody", "house:easy"), 1, "nobody"),
        ((*BOTS, "--rule", "colour=red"), 1, "colour"),
        ((*BOTS, "--rule", "target=" + "9" * 5000), 1, "target"),
        ((*BOTS, "--turn-time", "99d"), 1, "--turn-time 99d"),
        ((*BOTS, "--rule", "target"), 2, "OPTION=VALUE"),
        ((*BOTS, "--turn-time", "soon"), 2, "36h"),
        ((*BOTS, "--short", "--rule", "target=5"), 2, "not both"),
        ((*BOTS, "--setup", __file__), 2, "not JSON"),
    ],
)
def test_a_bad_game_is_refused_with_the_cause(ann, words, status, cause):
    assert cause in ann("new", *words, status=status).stderr
    assert not ann.client.games()


def test_json_is_the_apis_answer_wherever_the_option_stands(ann):
    game = ann.game_in_play()
    assert json.loads(ann("--json", "show").stdout) == ann.json("show", game.id) == ann.client.game(game.id).raw
    assert ann.json("games") == ann.client.games().raw
    assert ann.json("log") == ann.client.events(game.id).raw
    assert ann.json("show", "missing", status=1)["code"] == "not_found"


def test_show_tells_only_what_followed_my_last_move_and_log_tells_all(ann):
    game = ann.game_in_play()
    ann.client.act(game.id, game.turn.play("KC"))
    assert "You played KC." not in ann("show").stdout
    assert ann.client.story(game.id)[-1].text in ann("show").stdout
    assert "You played KC." in ann("log").stdout


def test_turns_can_wait_for_one(ann, sign_up):
    assert ann("turns").stdout == "No game waits for you.\n"
    waiting = ann.spawn("turns", "--wait", "--json", stdout=subprocess.PIPE)
    game = sign_up("bob").sorted_game([ann.name, "house:easy"])
    assert json.loads(waiting.communicate(timeout=30)[0])["games"][0]["id"] == game.id


def test_rules_come_from_the_server_with_no_login(newcomer, ann):
    assert "very next rank" in newcomer("rules", "--preset", "shields").stdout
    game = ann.client.create_game(BOTS, rules={"target": 17})
    assert "17 points" in ann("rules", game.id).stdout


def test_a_server_that_is_down_is_status_3(visitor, dead_url, pauses):
    result = visitor(dead_url)("games", "--json", status=3)
    assert (result.stdout, result.stderr) == ("", f"Could not reach the server at {dead_url}: Connection refused.\n")
