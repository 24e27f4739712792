import subprocess
import sys
from pathlib import Path

from tests.support.club import Club, Member

# Letter for letter as the first contract printed it. It must stay enough, so it is never changed.
BOT = Path(__file__).with_name("whole_bot.txt")


def test_the_bot_printed_in_the_contract_plays_a_game_to_its_end(shared_server):
    bot = BOT.read_text()
    assert bot.count("127.0.0.1:8000") == 1
    # With -i, Python reads one more line after the bot has ended.
    command = [sys.executable, "-i", "-c", bot.replace("127.0.0.1:8000", f"127.0.0.1:{shared_server.port}")]
    ran = subprocess.run(command, input="print(me['token'])\n", capture_output=True, text=True, timeout=60)
    assert "Traceback" not in ran.stderr
    (game,) = Member(Club(url=shared_server.url), token=ran.stdout.strip()).get("/v1/games").ok["games"]
    assert game["status"] == "finished"
    assert game["seats"][game["winner"]]["score"] >= 30
