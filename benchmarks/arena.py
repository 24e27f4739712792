"""Games a second in the arena, locally and over HTTP, with quick bots. Each run of the command is timed whole."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.servers import SERVICE, running, scratch_settings
from parcellus_client.arena.pool import cores
from parcellus_client.cli.commands.for_bots.bots import STARTER

# Each takes several seconds.
HTTP_GAMES, LOCAL_GAMES = 60, 600
WANTED_RATIO = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = Path(folder) / "bot.py"
        bot.write_text(STARTER, encoding="utf-8")
        with scratch_settings() as settings, running(SERVICE, settings) as server:
            over_http = _rate(bot, HTTP_GAMES, "--url", f"http://127.0.0.1:{server.port}")
        print("The starter bot against house:easy and house:medium")
        print(f"  over HTTP: {over_http:,.1f} games/s")
        for jobs in sorted({1, cores()}):
            local = _rate(bot, LOCAL_GAMES, "--local", "--jobs", str(jobs))
            print(f"  --local --jobs {jobs}: {local:,.1f} games/s, {local / over_http:.1f} times as many")
    if local < WANTED_RATIO * over_http:
        sys.exit(f"The local arena should play at least {WANTED_RATIO} times as many games a second.")


def _rate(bot: Path, games: int, *options: str) -> float:
    arena = ["arena", str(bot), "house:easy", "house:medium", "--games", str(games), "--seed", "1", "--json"]
    start = time.perf_counter()
    report = subprocess.check_output([sys.executable, "-m", "parcellus_client", *arena, *options])
    played: int = json.loads(report)["games"]
    return played / (time.perf_counter() - start)


if __name__ == "__main__":
    main()
