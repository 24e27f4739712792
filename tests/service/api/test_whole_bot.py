import re
import subprocess
import sys
from pathlib import Path

from tests.support.club import Club, Member
from tests.support.databases import missing

CONTRACT = Path(__file__).parents[4] / "shared" / "api.md"


def test_the_bot_printed_in_the_contract_plays_a_game_to_its_end(shared_server):
    if not CONTRACT.exists():
        missing("the public contract beside the checkout")
    bot = re.search(r"## A whole bot\n```python\n(.*?)```", CONTRACT.read_text(), re.DOTALL)[1]
    assert bot.count("127.0.0.1:8000") == 1
    # With -i, Python reads one more line after the bot has ended.
    command = [sys.executable, "-i", "-c", bot.replace("127.0.0.1:8000", f"127.0.0.1:{shared_server.port}")]
    ran = subprocess.run(command, input="print(me['token'])\n", capture_output=True, text=True, timeout=60)
    assert "Traceback" not in ran.stderr
    (game,) = Member(Club(url=shared_server.url), token=ran.stdout.strip()).get("/v1/games").ok["games"]
    assert game["status"] == "finished"
    assert game["seats"][game["winner"]]["score"] >= 30
