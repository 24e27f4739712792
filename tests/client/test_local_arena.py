import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from parcellus_client.arena.local import Plan, find_bots, play_group
from parcellus_client.arena.outcome import ArenaStopped
from tests.support.live import eventually
from tests.support.needs import not_quick

EASY = ("house:easy", "house:easy")
QUICK = ("--games", "6", "--rule", "target=2")
# Its moves depend on the random module, a generator of its own, the order of a set and what it has seen before.
FICKLE = """
import random
own, calls, bias = random.Random(1), [], random.randrange(99)
def choose(game):
    print("thinking")
    calls.append(game.id)
    first = next(iter({*game.you.hand}))
    number = random.randrange(99) + own.randrange(99) + len(calls) + bias + game.you.hand.index(first)
    return game.turn.actions[number % len(game.turn.actions)]
"""
WITHOUT_ENGINE = (
    "import sys; sys.modules['parcellus_engine'] = None; from parcellus_client.__main__ import main; main()"
)


@pytest.fixture
def author(visitor, dead_url, tmp_path, monkeypatch):
    """Someone with no server, in the folder of their bots."""
    not_quick()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return visitor(dead_url)


def write(source, name="bot.py"):
    Path(name).write_text(source)
    return name


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.mark.slow
def test_a_seed_gives_the_same_games_whatever_the_processes_and_the_hash_seed(author, monkeypatch, capfd):
    def play(seed, jobs, hash_seed):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        options = ("--games", "18", "--rule", "target=8", "--seed", seed, "--jobs", jobs, "--save", "games.jsonl")
        # A file of this name must not be taken for Python's own module.
        report = author.json("arena", "--local", "house:easy", write(FICKLE, "random.py"), "house:master", *options)
        assert os.environ["PYTHONHASHSEED"] == hash_seed
        return report, Path("games.jsonl").read_text()

    first = play("1", "1", "11")
    assert first == play("1", "2", "22") != play("2", "1", "11")
    assert len({json.loads(line)["id"] for line in first[1].splitlines()}) == 18
    printed = capfd.readouterr()
    assert "thinking" in printed.err and not printed.out


def test_three_house_bots_play_and_even_hard_repeats_itself(author):
    specs = ("house:hard", "house:easy", "House:Medium")
    options = ("--games", "6", "--rule", "target=1", "--seed", "3", "--save", "my games.jsonl")
    told = author("arena", "--local", *specs, *options).stdout
    assert told.startswith("6 games") and told.endswith('parcellus replay "my games.jsonl" --lost house:hard\n')
    saved = json.loads(Path("my games.jsonl").read_text().splitlines()[0])
    again = next(play_group(Plan(specs, find_bots(specs), saved["rules"], 3, True), 0, lambda *_: None))
    assert {"seed": 3, **again.record} == saved


def test_a_bot_that_makes_no_throws_plays_the_same_games_as_on_a_server(author, newcomer):
    bot = write("def choose(game):\n  it = game.turn.actions[0]\n  return it if it.cards else game.auto(it)")

    def games(person, *where):
        options = ("--games", "6", "--rule", "target=9", "--seed", "5", "--save", "games.jsonl")
        report = person.json("arena", "house:medium", bot, "house:medium", *options, *where)
        saved = [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]
        moves = [[(it["seat"], it.get("card")) for it in game["events"] if "next" in it] for game in saved]
        facts = [{**game, "id": "", "events": made} for game, made in zip(saved, moves, strict=True)]
        return report, sorted(facts, key=json.dumps)

    assert games(author, "--local") == games(newcomer)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("1 / 0", ("bot.py failed.\nIt was given this view:", '"hand"', "in choose", "It raised ZeroDivisionError")),
        ("sys.exit(4)", ("bot.py failed.", "It raised SystemExit: 4")),
        ("{'type': 'give', 'cards': game.you.hand[:3], 'then': []}", ("bot.py failed.", "The rules refuse its move")),
        ("os._exit(4)", ("bot.py failed.\nIts process exited with status 4 at a move of game 1.",)),
        ("os.kill(os.getpid(), 9)", ("bot.py failed.\nIts process was ended by signal 9",)),
    ],
)
def test_a_bot_that_fails_or_takes_its_process_down_stops_the_arena(author, move, told):
    bot = write(f"import os, sys\ndef choose(game): return {move}")
    result = author("arena", "--local", "house:easy", bot, "house:easy", *QUICK, status=1)
    assert [result.stderr.count(part) for part in told] == [1] * len(told) and not result.stdout
    assert "at step 1 of game 1, with --seed " in result.stderr


@pytest.mark.parametrize(("failing", "saved"), [("1 / 0", [1, 2, 3]), ("os._exit(4)", [1])])
def test_the_position_in_which_a_bot_failed_is_saved_and_opens(author, failing, saved):
    source = """
import json, os, pathlib
games = set()
def choose(game):
    games.add(game.id)
    if len(games) == 3 and game.deal.reserve < 5:
        pathlib.Path("seen").write_text(json.dumps([game.id, game.you.hand, game.deal.raw]))
        {}
    action = game.turn.actions[0]
    return action if action.cards else game.auto(action)
"""
    options = ("--games", "6", "--rule", "target=12", "--seed", "4", "--save", "games.jsonl")
    told = author("arena", "--local", write(source.format(failing)), "easy", "easy", *options, status=1).stderr
    where, command = told.splitlines()[-2:]
    write(source.format("pass"))
    found = author.json(*shlex.split(command)[1:])
    (step,) = found["steps"]
    assert f"step {step['step']} of game 3, with --seed 4" in where and step["action"] is None
    assert [found["id"], step["hands"][step["seat"]], step["deal"]] == json.loads(Path("seen").read_text())
    assert step["answers"][0]["action"] and "as bot.py failed" in author(*shlex.split(command)[1:]).stdout
    assert [game["game"] for game in author.json("replay", "games.jsonl")["games"]] == saved
    assert f"of {len(saved) - 1} games" in author("replay", "games.jsonl", "--lost", "bot.py").stdout


def test_slips_on_the_command_line_get_a_hint(author):
    assert "parcellus arena --local bot.py" in author("bot", "new").stdout
    told = author("arena", "bot.py", "easy", "medium", "--game", "6", status=3).stderr.splitlines()
    assert "`--games N` may be meant" in told[0] and "With --local" in told[-1]
    assert "--game " not in author("arena", "--help").stdout
    assert "three bots, not 2" in author("arena", "bot.py", "house:easy", status=2).stderr


@pytest.mark.slow
def test_a_bot_that_hangs_is_told_of_and_then_stopped_where_it_is(author, monkeypatch, capfd):
    monkeypatch.setattr("parcellus_client.arena.pool.SLOW_MOVE", 0.1)
    bot = write("import time\ndef choose(game):\n    time.sleep(999)")
    told = author("arena", "--local", bot, *EASY, *QUICK, "--move-limit", "1.5", status=1).stderr
    assert "bot.py has taken 0.1 s so far" in told and "bot.py failed.\nIt took over 1.5 s at a move of game 1" in told
    assert 'bot.py", line 3 in choose' in capfd.readouterr().err


def test_a_file_that_changes_during_the_run_is_not_measured_as_the_same_bot(author):
    specs = (write("def choose(game): return game.turn.actions[0]"), *EASY)
    plan = Plan(specs, find_bots(specs), {"target": 1}, 1, False)
    write("def choose(game): return game.turn.actions[-1]")
    with pytest.raises(ArenaStopped, match="has changed since the arena began"):
        next(play_group(plan, 0, lambda *_: None))


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("--local", "house:best"), "house:hard, house:master"),
        (("--local", "mastr"), "hard, master"),
        (("--local", "missing.py"), "No such file"),
        (("--local", "bot.py"), "line 1: SyntaxError"),
        (("--local", "house:easy", "--rule", "target=many"), "1 to 500"),
        (("--local", "house:easy", "--rule", "clim=up"), "climb"),
        (("--local", "house:easy", "--preset", "best"), "shields"),
        (("bot.py", "--jobs", "2"), "--jobs goes with --local"),
    ],
)
def test_bad_input_gets_one_line_and_keeps_the_last_saved_games(author, words, why):
    write("def choose(")
    (line,) = author("arena", *words, *EASY, "--save", write("old", "old.jsonl"), status=2).stderr.splitlines()
    assert why in line and Path("old.jsonl").read_text() == "old"


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_reports_whole_groups_and_no_process_outlives_the_arena(author, ending):
    hangs_in_second_group = """
import os, pathlib, time
def choose(game):
    if len(pathlib.Path("games.jsonl").read_text().splitlines()) >= 6:
        pathlib.Path("pid").write_text(str(os.getpid()))
        time.sleep(999)
    return game.turn.actions[0]
"""
    words = ("arena", "--local", write(hangs_in_second_group), *EASY, "--jobs", "1", "--save", "games.jsonl", "--json")
    with author.spawn(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as arena:
        try:
            worker = eventually(lambda: Path("pid").exists() and Path("pid").read_text())
        finally:
            # A terminal sends Ctrl-C to every process of the command.
            (os.killpg if ending == signal.SIGINT else os.kill)(arena.pid, ending)
        report, told = arena.communicate()
    eventually(lambda: not is_running(worker))
    if ending == signal.SIGINT:
        assert (arena.returncode, json.loads(report)["games"], told) == (130, 6, b"Stopped early.\n")


def test_with_no_engine_the_command_starts_and_says_what_to_install(author):
    saved = Path(__file__).parent / "cli" / "commands" / "released_arena.jsonl"

    def run(*words):
        return subprocess.run([sys.executable, "-c", WITHOUT_ENGINE, *words], capture_output=True, text=True)

    assert run("replay", str(saved)).returncode == 0
    searching = run("bot", "run", write("from parcellus_engine import Simulation"))
    for done in (run("arena", "--local", "house:easy", *EASY), run("replay", str(saved), "--game", "1"), searching):
        (line,) = done.stderr.splitlines()
        assert done.returncode == 2 and "pip install ./engine" in line
