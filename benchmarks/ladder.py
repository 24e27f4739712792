"""Three bots of known strength, started together with `parcellus bot run --ladder`. Prints the leaderboard."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.servers import SERVICE, running, scratch_settings
from parcellus_client import Client

PLAYS_AS = """\
from random import Random

from parcellus_engine import Simulation


def choose(game):
    return Simulation.guess(game, game.events, Random(game.seq)).house_action("{level}", game.you.seat)
"""
# The strongest first.
LEVELS = ("master", "medium", "easy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="for each bot")
    games = parser.parse_args().games
    with scratch_settings() as settings, running(SERVICE, settings) as server, ExitStack() as stack:
        folder, url = Path(stack.enter_context(tempfile.TemporaryDirectory())), f"http://127.0.0.1:{server.port}"
        clients = {level: stack.enter_context(Client(url)) for level in LEVELS}
        start, bots = time.perf_counter(), []
        for level, client in clients.items():
            client.sign_up(f"like-{level}", kind="bot")
            bots.append(stack.enter_context(_start(folder, level, client, games)))
            stack.callback(bots[-1].terminate)
        for level, bot in zip(LEVELS, bots, strict=True):
            if bot.wait():
                sys.exit((folder / f"{level}.log").read_text("utf-8"))
        seconds = time.perf_counter() - start
        played = {game.id: game for client in clients.values() for game in client.all_games("finished")}
        board = clients[LEVELS[0]].leaderboard("bot")
    together = sum(all(seat.kind == "bot" for seat in game.seats) for game in played.values())
    print(f"{len(played)} games in {seconds:.0f} s, {together} of them among the three bots alone")
    for row in board:
        print(f"  {row.name:<14}{row.rating:7.0f} ± {row.deviation:<4.0f}{row.games:5} games")
    if [row.name for row in board if row.name.startswith("like-")] != [f"like-{level}" for level in LEVELS]:
        sys.exit("The bots should come out in the order of their strength.")


def _start(folder: Path, level: str, client: Client, games: int) -> "subprocess.Popen[bytes]":
    file = folder / f"{level}.py"
    file.write_text(PLAYS_AS.format(level=level), encoding="utf-8")
    flags = ["--ladder", "--games", str(games), "--pace", "0s", "--house-after", "20s"]
    own = {"PARCELLUS_URL": client.url, "PARCELLUS_TOKEN": client.token or "", "XDG_CONFIG_HOME": str(folder)}
    with file.with_suffix(".log").open("w") as log:
        command = [sys.executable, "-m", "parcellus_client", "bot", "run", str(file), *flags]
        return subprocess.Popen(command, env=os.environ | own, stderr=log)


if __name__ == "__main__":
    main()
