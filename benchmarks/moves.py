"""Durable moves against a bare route, the cost of a late move, memory and start-up time."""

import asyncio
import subprocess
import sys
import time
from statistics import median

import click

from benchmarks import loads
from benchmarks.servers import BARE, SERVICE, databases, running, scratch_settings
from benchmarks.wire import Line

LATE = 2000
SAMPLE = 150


@click.command()
@click.option("--seconds", default=2.0, help="The length of each load in each round.")
@click.option("--rounds", default=5, help="The loads take turns, so that a slow moment hits them alike.")
def main(seconds: float, rounds: int) -> None:
    for name, url in databases().items():
        with scratch_settings(url) as settings, running(SERVICE, settings) as server, running(BARE, {}) as bare:
            print(f"{name}, {loads.CLIENTS} clients, median of {rounds} rounds (lowest to highest)")
            print(f"  idle server: {server.megabytes():.0f} MB")
            asyncio.run(_throughput(server.port, bare.port, seconds, rounds))
            print(f"  a move after event {LATE}, against an early one: {asyncio.run(_late_cost(server.port)):.2f}")
    print(f"parcellus --help: {median(_help_seconds() for _ in range(9)):.2f} s")


async def _throughput(port: int, bare_port: int, seconds: float, rounds: int) -> None:
    games = {"against the house": loads.against_the_house, "three players, read then move": loads.three_players}
    bare: list[float] = []
    rates: dict[str, list[float]] = {name: [] for name in games}
    for _ in range(rounds):
        bare.append(await loads.rate(bare_port, loads.echo, seconds))
        for name, load in games.items():
            rates[name].append(await loads.rate(port, load, seconds))
    print(f"  bare route: {median(bare):,.0f} requests/s")
    for name, found in rates.items():
        ratios = [moves / requests for moves, requests in zip(found, bare, strict=True)]
        spread = f"({min(ratios):.3f} to {max(ratios):.3f})"
        print(f"  {name}: {median(found):,.0f} durable moves/s, {median(ratios):.3f} of bare {spread}")


async def _late_cost(port: int) -> float:
    """Moves in a long game and in new games take turns, and their median times are compared."""
    line = await Line.open(port)
    _, token = await loads.sign_up(line)
    longest = {"opponents": ["house:easy", "house:easy"], "rules": {"target": 500}}
    games = {age: await line.call("POST", "/v1/games", token, longest) for age in ("early", "late")}
    times: dict[str, list[float]] = {"early": [], "late": []}
    while len(times["late"]) < SAMPLE:
        if games["early"]["seq"] > 100:
            games["early"] = await line.call("POST", "/v1/games", token, longest)
        if games["late"]["status"] == "finished":
            games["late"] = await line.call("POST", "/v1/games", token, longest)
        while games["late"]["seq"] < LATE:
            games["late"] = await loads.move(line, token, games["late"])
        for age, taken in times.items():
            start = time.perf_counter()
            games[age] = await loads.move(line, token, games[age])
            taken.append(time.perf_counter() - start)
    line.close()
    return median(times["late"]) / median(times["early"])


def _help_seconds() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "parcellus_client", "--help"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
