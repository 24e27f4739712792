import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import requests

from parcellus_client import Client, load_bot, run_bot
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


def test_the_arena_of_make_starts_its_own_server_for_the_counting_bot(run, env):
    del env["PARCELLUS_URL"]
    bots = ("examples/counting_bot.py", "house:easy", "house:medium")
    report = run("python", "-m", "benchmarks.arena", *bots, "--games", "6", cwd=ROOT)
    assert report.startswith("6 games") and re.search(r"counting_bot.py +[0-6] ", report)


def test_the_counting_bot_guesses_only_what_can_be(server):
    bot = load_bot(str(EXAMPLES / "counting_bot.py"))

    def checked(game):
        if game.deal.phase == "playing":
            hands, reserve = bot.__globals__["guess"](game)
            assert [*map(len, hands), len(reserve)] == [*(seat.cards_held for seat in game.seats), game.deal.reserve]
            assert len(set(game.deal.seen).union(reserve, *hands)) == 24
            assert set(game.you.gave) <= {*game.deal.seen, *hands[1 if game.deal.gives_to == "left" else 2]}
        return bot(game)

    with Client(server.url) as client:
        client.sign_up("counter", kind="bot")
        for preset in ("standard", "shields"):
            client.create_game(["house:medium"] * 2, preset=preset, rules={"giving": "alternate"})
        assert run_bot(checked, client, until_done=True) == 0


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
            finally:
                receiver.terminate()


def test_the_guide_runs_from_top_to_bottom(run, tmp_path):
    guide, printed = (ROOT / "docs" / "bots.md").read_text("utf-8"), []
    for lead, language, code in re.findall(r"([^\n]*)\n\n```(sh|python)\n(.*?)```", guide, re.DOTALL):
        if lead.endswith("Save this as `bot.py`:"):
            (tmp_path / "bot.py").write_text(code)
        else:
            printed.append(run(*(("bash", "-ec") if language == "sh" else ("python", "-c")), code))
    start, arena, from_python = printed
    assert re.search(r"Game \w+: (won|lost)", start) and re.search(r"Game \w+: (won|lost)", from_python)
    assert arena.startswith("12 games")


def test_the_example_on_the_reference_page_makes_a_move_as_often_as_it_is_run(server, run):
    if not (shutil.which("curl") and shutil.which("jq")):
        missing("curl and jq on PATH")
    page = ask(server.url, "GET", "/docs")[2].decode()
    script = unescape(page.partition('id="first-move">')[2].partition("</pre>")[0])
    for _ in range(2):
        assert len(json.loads(run("bash", "-ec", script))["you"]["gave"]) == 3
