"""A move and the wake-up that it causes, among thousands of waiting long polls."""

import asyncio
import random
import resource
import time
from statistics import quantiles

import click

from benchmarks import loads
from benchmarks.servers import SERVICE, Running, databases, running, scratch_settings
from benchmarks.wire import Line

MOVES = 1000


@click.command()
@click.option("--waiters", default=5000)
def main(waiters: int) -> None:
    """On PostgreSQL the move goes to one node, and the long polls wait at another."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (waiters + 1000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    for name, url in databases().items():
        with scratch_settings(url) as settings, running(SERVICE, settings) as server:
            if url is None:
                asyncio.run(_measure(name, server, server, waiters))
            else:
                with running(SERVICE, settings) as other:
                    asyncio.run(_measure(f"{name}, across two nodes", server, other, waiters))


async def _measure(name: str, waited_at: Running, moved_at: Running, waiters: int) -> None:
    line, idlers = await Line.open(waited_at.port), []
    tokens = [(await loads.sign_up(line))[1] for _ in range(waiters)]
    for token in tokens:
        idlers.append(asyncio.create_task(_wait_for_ever(await Line.open(waited_at.port), token)))
        await line.call("GET", "/healthz")
    times = await _moves(line, await Line.open(moved_at.port))
    if failed := [idler for idler in idlers if idler.done()]:
        raise RuntimeError(f"{len(failed)} long polls ended") from failed[0].exception()
    cuts = quantiles([seconds * 1000 for seconds in times], n=100)
    print(
        f"{name}, {waiters:,} long polls: a move and its wake-up take {cuts[49]:.1f} ms, and {cuts[98]:.1f} ms at p99, "
        f"in {waited_at.megabytes():.0f} MB"
    )
    for idler in idlers:
        idler.cancel()


async def _wait_for_ever(line: Line, token: str) -> None:
    try:
        # The first waits differ, so that the polls come back at the steady rate that real ones would.
        await line.call("GET", f"/v1/turns?wait={random.uniform(1, 50):.2f}", token)
        while True:
            await line.call("GET", "/v1/turns?wait=50", token)
    finally:
        line.close()


async def _moves(watching: Line, moving: Line) -> list[float]:
    """From sending a move until both its answer and another player's long poll are back."""
    names, tokens = zip(*[await loads.sign_up(moving) for _ in range(3)], strict=True)
    times: list[float] = []
    while len(times) < MOVES:
        game = await moving.call("POST", "/v1/games", tokens[0], {"opponents": names[1:]})
        while game["to_act"]:
            seat, path = game["to_act"][0], f"/v1/games/{game['id']}"
            poll = asyncio.create_task(watching.call("GET", f"{path}?after={game['seq']}&wait=50", tokens[seat - 1]))
            game = await moving.call("GET", path, tokens[seat])
            await asyncio.sleep(random.uniform(0.005, 0.02))
            start = time.perf_counter()
            game = await loads.move(moving, tokens[seat], game)
            await poll
            times.append(time.perf_counter() - start)
    return times


if __name__ == "__main__":
    main()
