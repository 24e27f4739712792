import json
import random
import shlex
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing

import pytest

from parcellus_client.arena.figures import Result, figures
from parcellus_client.arena.schedule import fixtures
from tests.support.live import Server, eventually

NAMES = ["a", "b", "c"]
ONE_SEAT_A_GAME = """
seats = {}
def choose(game):
    print("thinking")
    assert seats.setdefault(game.id, game.you.seat) == game.you.seat
    return game.turn.actions[0]
"""
READS_EVENTS = """
def choose(game):
    assert [event["seq"] for event in game.events] == list(range(1, game.seq + 1))
    dealt = next(event["hand"] for event in game.events if event["type"] == "cards_dealt")
    assert {*dealt, *game.you.received} >= {*game.you.hand, *game.you.gave}
    return game.turn.actions[-1]
"""


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "bot.py").write_text(ONE_SEAT_A_GAME)
    return str(tmp_path / "bot.py")


def won_by(groups):
    return [Result(group, winner, (1, 2, 3)) for group, winners in enumerate(groups) for winner in winners]


def left_behind(server):
    with closing(sqlite3.connect(server.data_dir / "parcellus.sqlite3")) as db:
        return db.execute("SELECT count(*) FROM players WHERE name LIKE 'arena-%'").fetchone()[0]


@pytest.mark.parametrize("where", [(), ("--local",)])
def test_each_bot_gets_each_hand_with_each_neighbour(newcomer, bot, tmp_path, where):
    saved = tmp_path / "games.jsonl"
    options = ("--games", "5", "--seed", "7", "--preset", "shields", "--rule", "target=12", "--save", str(saved))
    report = newcomer.json("arena", "house:easy", bot, bot, *options, *where)
    games = [json.loads(line) for line in saved.read_text().splitlines()]
    assert (report["games"], report["rules"]["climb"], len(games)) == (6, "next_higher", 6)
    places = Counter()
    for game in games:
        deals = [event for event in game["events"] if event["type"] == "cards_dealt"]
        assert [deal["reserve"] for deal in deals] == [deck[18:] for deck in game["setup"]["decks"][: len(deals)]]
        for seat, name in enumerate(game["bots"]):
            hand, after_dealer = frozenset(deals[0]["hands"][seat]), (seat - deals[0]["dealer"]) % 3
            places[name, game["bots"][(seat + 1) % 3], hand, after_dealer] += 1
    assert len(places) == 18 and len({place[2:] for place in places}) == 3
    for standing in report["bots"]:
        assert standing["wins"] == sum(game["bots"][game["winner"]] == standing["name"] for game in games)
        scores = [game["scores"][game["bots"].index(standing["name"])] for game in games]
        assert standing["score"] == {"mean": pytest.approx(sum(scores) / 6), "low": None, "high": None}


def test_the_same_seed_gives_the_same_decks():
    assert list(fixtures(1, 2, 5, 0)) == list(fixtures(1, 3, 5, 0))[:12] != list(fixtures(2, 2, 5, 0))


def test_equal_bots_are_not_told_apart(newcomer, bot, server):
    out = newcomer("arena", bot, bot, bot, "--games", "12", "--rule", "target=2").stdout
    assert (out.count("not yet shown"), out.count(" 33.3% ("), left_behind(server)) == (3, 3, 0)
    assert "thinking" not in out


def test_house_hard_is_waited_for(newcomer, bot):
    assert newcomer.json("arena", bot, "house:hard", "house:easy", "--games", "6", "--rule", "target=1")["games"] == 6


def test_a_bot_gets_its_own_seats_events(newcomer, tmp_path):
    (tmp_path / "reader.py").write_text(READS_EVENTS)
    reader = str(tmp_path / "reader.py")
    assert newcomer.json("arena", reader, "house:easy", reader, "--games", "6", "--rule", "target=1")["games"] == 6


def test_a_faulty_bot_stops_the_arena(newcomer, tmp_path, server):
    (tmp_path / "bad.py").write_text("def choose(game): return 1 / 0")
    told = newcomer("arena", str(tmp_path / "bad.py"), "house:easy", "house:easy", status=1).stderr
    assert (told.count("bad.py failed"), told.count('"hand"'), told.count("ZeroDivisionError")) == (1, 1, 1)
    assert left_behind(server) == 0 and "with --seed " in told
    (step,) = newcomer.json(*shlex.split(told.splitlines()[-1])[1:], status=1)["steps"]
    assert f'"hand": {json.dumps(step["hands"][step["seat"]])}' in told and "Zero" in step["answers"][0]["fault"]


def test_bad_input_names_its_cause_and_loses_nothing(newcomer, bot, server, tmp_path):
    house, saved = ("house:easy", "house:easy"), tmp_path / "old.jsonl"
    saved.write_text("old")
    assert "must be a bot file" in newcomer("arena", "house:easy", *house, status=2).stderr
    assert "overwrite" in newcomer("arena", bot, *house, "--save", bot, status=2).stderr
    assert "Cannot write" in newcomer("arena", bot, *house, "--save", str(tmp_path), status=2).stderr
    assert "house:hard" in newcomer("arena", bot, bot, "house:best", "--save", str(saved), status=1).stderr
    assert "1 to 500" in newcomer("arena", bot, *house, "--rule", "target=many", status=1).stderr
    assert (saved.read_text(), left_behind(server)) == ("old", 0)


def test_ctrl_c_reports_whole_groups_and_clears_a_server_with_a_signup_code(visitor, bot, tmp_path):
    saved = tmp_path / "games.jsonl"
    with Server(tmp_path / "data", PARCELLUS_SIGNUP_CODE="sesame", PARCELLUS_RATE_LIMITS="off") as server:
        words = ("arena", bot, "house:easy", "house:easy", "--rule", "target=2", "--games", "6000", "--json")
        more = ("--signup-code", "sesame", "--save", str(saved))
        with visitor(server.url).spawn(*words, *more, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as arena:
            try:
                eventually(lambda: saved.exists() and saved.read_text().count("\n") > 30)
            finally:
                arena.send_signal(signal.SIGINT)
            report = json.load(arena.stdout)
        assert (arena.returncode, left_behind(server)) == (130, 0)
    assert report["games"] == 6 * report["groups"] > 0


def test_a_clean_sweep_has_an_interval_and_proves_nothing_when_short():
    few, many = (figures(NAMES, won_by([[0] * 6] * groups)) for groups in (2, 50))
    assert [pair.shown for pair in few.differences] == [False] * 3
    assert [pair.shown for pair in many.differences] == [True, True, False]
    best, worst = many.bots[0].win_rate, many.bots[1].win_rate
    # Wilson's bound for 50 of 50, with t = 2.0096.
    assert (best.low, best.high) == (pytest.approx(0.9253, abs=1e-4), 1)
    assert (worst.low, worst.high) == (0, pytest.approx(0.0747, abs=1e-4))


def test_no_interval_reaches_what_cannot_be():
    found = figures(NAMES, [Result(group, group, (30 * group, 9, 9)) for group in (0, 1) for _ in range(6)])
    lead = found.differences[0].win_rate
    assert (found.bots[0].score.low, lead.low, lead.high) == (0, -1, 1)


def test_a_group_that_is_cut_short_is_left_out():
    assert figures(NAMES, won_by([[0] * 6, [1] * 5])).bots[1].wins == 0


@pytest.mark.parametrize("alike", [0, 0.9])
@pytest.mark.slow
def test_the_intervals_hold_for_equal_bots_even_when_a_groups_games_go_alike(alike):
    chance, covered, shown = random.Random(1), 0, 0
    for _ in range(300):
        favourites = [chance.randrange(3) for _ in range(20)]
        groups = [[it if chance.random() < alike else chance.randrange(3) for _ in range(6)] for it in favourites]
        found = figures(NAMES, won_by(groups))
        covered += found.bots[0].win_rate.low <= 1 / 3 <= found.bots[0].win_rate.high
        shown += any(pair.shown for pair in found.differences if "c" not in (pair.first, pair.second))
    assert covered >= 0.93 * 300 and shown <= 0.07 * 300
