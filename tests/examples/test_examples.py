import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
import requests

from parcellus_client import Client, load_bot, run_bot
from parcellus_client.kit import asking
from parcellus_client.kit.simulated import game_of
from parcellus_engine import Simulation
from tests.support.club import seeded_decks
from tests.support.live import ask, eventually, free_port
from tests.support.needs import missing

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def test_plain_requests_play_a_game(run):
    assert run("python", EXAMPLES / "plain_requests.py").endswith(" wins\n")


def test_curl_and_jq_play_a_game(run):
    if not (shutil.which("curl") and shutil.which("jq")):
        missing("curl and jq")
    assert run(EXAMPLES / "curl_bot.sh").endswith(" wins\n")


def test_the_counting_bot_plays_on_a_server_under_any_rules(server):
    with Client(server.url) as client:
        client.sign_up("counter", kind="bot")
        setup = {"first_dealer": 0, "decks": seeded_decks(1)}
        for preset in ("standard", "shields"):
            client.create_game(["house:medium"] * 2, preset=preset, rules={"giving": "alternate"}, setup=setup)
        assert run_bot(load_bot(str(EXAMPLES / "counting_bot.py")), client, until_done=True) == 0
        assert [game.status for game in client.games()] == ["finished", "finished"]


def test_the_webhook_bot_plays_a_game_and_refuses_what_is_not_signed(server, env):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"

    def unsigned():
        try:
            return requests.post(url, json={"type": "test"}, timeout=10).status_code
        except requests.ConnectionError:
            return None

    with Client(server.url) as client:
        client.sign_up("hooked", kind="bot")
        env |= {"PARCELLUS_TOKEN": client.token, "WEBHOOK_SECRET": client.set_webhook(url).webhook_secret}
        with subprocess.Popen([sys.executable, EXAMPLES / "webhook_bot.py", str(port)], env=env) as receiver:
            try:
                assert eventually(unsigned) == 401
                game = client.create_game(["house:easy", "house:medium"], rules={"target": 12})
                eventually(lambda: client.game(game.id).status == "finished", 60)
                with Client(server.url) as host:
                    host.sign_up("rated-host", kind="bot")
                    rated = host.create_game(["hooked", "house:easy"], rated=True)
                    eventually(lambda: host.game(rated.id).status == "abandoned", 60)
            finally:
                receiver.terminate()


def blocks(name):
    """Each block of code in a page of the docs: the file that it is to be saved as, its language, and the code."""
    page = (ROOT / "docs" / name).read_text("utf-8")
    return re.findall(r"(?:Save this as `(\S+)`:\n\n)?```(sh|python)\n(.*?)```", page, re.DOTALL)


def run_page(name, run, folder):
    printed = []
    for file, language, code in blocks(name):
        if file:
            (folder / file).write_text(code)
        else:
            printed.append(run(*(("bash", "-ec") if language == "sh" else ("python", "-c")), code))
    return printed


def test_the_guide_runs_from_top_to_bottom(run, tmp_path):
    arena, on_a_server, from_python = run_page("bots.md", run, tmp_path)
    assert "\n60 games" in arena
    assert re.search(r"Game \w+: (won|lost)", on_a_server) and re.search(r"Game \w+: (won|lost)", from_python)


@pytest.mark.slow
def test_the_guides_searching_bot_is_under_thirty_lines_and_beats_medium(tmp_path):
    (code,) = [code for file, _, code in blocks("bots.md") if file == "search.py"]
    assert len(code.splitlines()) < 30
    (tmp_path / "search.py").write_text(code)
    bot, wins = load_bot(str(tmp_path / "search.py")), 0
    for seed in range(30):
        sim, me = Simulation.new(seed=seed), seed % 3
        while sim.winner is None:
            seat = sim.to_act[0]
            sim = sim.apply(seat, asking.ask(bot, game_of(sim, me)) if seat == me else sim.house_action("medium", seat))
        wins += sim.winner == me
    # A bot that is only as good as the other two gets this many less than once in a hundred times.
    assert wins >= 17


def test_the_programs_on_the_simulation_page_run(run, tmp_path):
    simulated, episode = run_page("simulation.md", run, tmp_path)
    assert re.fullmatch(r"[012] \[\d+, \d+, \d+\]\n", simulated)
    assert sorted(line.split()[1] for line in episode.splitlines()) == ["-0.5", "-0.5", "1.0"]


def test_the_example_on_the_reference_page_makes_a_move_as_often_as_it_is_run(server, run):
    if not (shutil.which("curl") and shutil.which("jq")):
        missing("curl and jq on PATH")
    page = ask(server.url, "GET", "/docs")[2].decode()
    script = unescape(page.partition('id="first-move">')[2].partition("</pre>")[0])
    for _ in range(2):
        assert len(json.loads(run("bash", "-ec", script))["you"]["gave"]) == 3
