from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from parcellus_client.cli.commands.looking.history import _is_win
from parcellus_client.cli.output.absence import _shortfall

HOUSE = ["house:easy", "house:easy"]


def test_resigning_says_its_cost_and_the_result_shows_the_change(ann, at_terminal):
    game_id = ann.json("new", *HOUSE, "--rated")["id"]
    assert "  hint" not in ann("table", typing="help\nquit\n").stdout
    assert "no rating yet" in ann("rating").stdout
    at_terminal()
    said = ann("resign", typing="y\n")
    change = ann.client.game(game_id).my_seat.rating_change
    words = f"{change.after} ({change.after - change.before}, provisional)"
    assert "counts as coming last" in said.stderr and f"Your rating: {words}" in said.stdout
    assert f"your rating {words}" in ann("games").stdout
    assert "so is its rematch" in ann("again", typing="n\n", status=1).stderr
    assert [(it.game, it.rating) for it in ann.client.rating_history(ann.name)] == [(game_id, change.after)]
    said = ann("player").stdout
    assert f"a rating of {change.after}" in said and "|###" in said
    assert "behind in 1." in ann("player", "easy").stdout
    assert f"{ann.name} (you)" in ann("leaderboard", "--limit", "100").stdout


def test_the_leaderboard_goes_on_by_its_cursor(ann):
    first, second = ann.client.leaderboard("bot", limit=2)
    said = ann("leaderboard", "--bots", "--limit", "1").stdout
    assert first.name in said and second.name not in said
    assert ann.json("leaderboard", "--bots", "--cursor", said.split()[-1])["players"][0] == second.raw


@pytest.mark.parametrize("seat", ["open", "invite:link", "name"])
def test_a_person_is_told_that_a_game_is_rated_before_sitting_down(ann, sign_up, at_terminal, seat):
    bob = sign_up("bob")
    game = ann.client.create_game([bob.name if seat == "name" else seat, "house:easy"], rated=True)
    words = ["accept"] if seat == "name" else ["join", game.invite_url or game.id]
    assert "rated" in ann("games").stdout
    at_terminal()
    assert "is rated" in bob(*words, typing="n\n", status=1).stderr
    assert ann.client.game(game.id).status == "waiting"
    bob(*words, typing="y\n")
    assert ann.client.game(game.id).status == "playing"


def test_away_names_the_games_whose_thirty_days_do_not_reach(ann):
    rated, friendly = ann.client.create_game(HOUSE, rated=True), ann.client.create_game(HOUSE)
    assert "Your deadlines are held until then." in ann("away", "2d").stdout
    said = ann("away", "30d").stdout
    assert "only 30 days in all" in said and rated.id in said and friendly.id not in said

    def between_turns(left):
        seats = (replace(rated.seats[0], absence_left=left), *rated.seats[1:])
        game = replace(rated, seats=seats, you=replace(rated.you, turn=None))
        return _shortfall(game, datetime.now(UTC) + timedelta(days=3))

    assert "your clock there runs" in between_turns(0) and "only 2 days more" in between_turns(2 * 86400)
    assert between_turns(4 * 86400) is None


def test_the_stand_ins_win_is_not_mine(ann):
    won = replace(ann.client.create_game(HOUSE), status="finished", winner=0)
    assert _is_win(won)
    assert not _is_win(replace(won, seats=(replace(won.seats[0], stand_in=True), *won.seats[1:])))
