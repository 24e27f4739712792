import asyncio
import re
import socket
import time
from contextlib import closing, suppress
from functools import partial

import click

from benchmarks.servers import databases, running, scratch_settings
from parcellus_service.app import create_app
from parcellus_service.pacing import CREDIT
from parcellus_service.settings import load_settings

from .bystander import Bystander
from .other_loads import LEAVING, OTHERS, Once, hold_the_lock
from .outage import OUTAGE, moves_after_an_outage
from .report import Report
from .route_loads import HEAVIEST, Use, use_of
from .visitor import Visitor
from .world import World, build

CONNECTIONS = 50


@click.command()
@click.option("--games", default=1500, help="The greedy account's unfinished games.")
@click.option("--seconds", default=1.0, help="For how long each flood begins new requests.")
@click.option("--only", default="", help="A regular expression for the names of the loads to run.")
def main(games: int, seconds: float, only: str) -> None:
    """Fails if a bound is missed."""
    loads = {name: load for name, load in _all_loads(seconds).items() if re.search(only, name)}
    missed = []
    for database, url in databases().items():
        print(f"{database:62}median  × quiet   worst    hard  the load's answers")
        report = Report()
        _beside_one_account(url, games, loads, report)
        if re.search(only, OUTAGE):
            report.add(OUTAGE, moves_after_an_outage(url))
        missed += [f"{database}: {name}" for name in report.missed]
    if missed:
        raise click.ClickException(f"A bound is missed by: {'; '.join(missed)}")


def _beside_one_account(postgres_url: str | None, games: int, loads: dict[str, Once], report: Report) -> None:
    with scratch_settings(postgres_url) as settings:
        world = build(settings, games)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            world.smtp_port = probe.getsockname()[1]
        hosted = {
            "PARCELLUS_RATE_LIMITS": "on",
            "PARCELLUS_TRUSTED_PROXIES": "127.0.0.1",
            "PARCELLUS_WEBHOOK_ALLOW": "127.0.0.1/32",
            "PARCELLUS_SMTP_LISTEN": f"127.0.0.1:{world.smtp_port}",
        }
        with running(["-m", "benchmarks.neighbours.slow_dns", "serve", "--port"], settings | hosted) as server:
            sqlite_folder = None if postgres_url else settings["PARCELLUS_DATA_DIR"]
            asyncio.run(_measure(server.port, world, loads, sqlite_folder, report))
            if world.league.starts:
                report.add_season_starts(world.league.starts)
            report.add_memory(server.pid)


def _all_loads(seconds: float) -> dict[str, Once]:
    """The routes come from the app itself, so that a new one is not forgotten."""
    with scratch_settings() as settings:
        app, store = create_app(load_settings(settings))
        store.engine.dispose()
    rules = [(method, rule.rule) for rule in app.url_map.iter_rules() for method in sorted(rule.methods or ())]
    routes = [f"{method} {path}" for method, path in rules if method not in ("HEAD", "OPTIONS")]
    if unknown := {*HEAVIEST, *LEAVING} - {*routes}:
        raise click.ClickException(f"There is no such route: {', '.join(unknown)}")
    # Reading comes first, while everything that there is to read is still there.
    routes.sort(key=lambda route: not route.startswith("GET"))
    uses = {use_of(route): route for route in routes if route not in LEAVING}
    return {**{route: partial(_flood, use, seconds) for use, route in uses.items()}, **OTHERS, **LEAVING}


async def _flood(use: Use, seconds: float, me: Visitor, world: World) -> None:
    async def again_and_again() -> None:
        with closing(Visitor(me.port, me.token, me.address, me.statuses)) as connection:
            while time.perf_counter() < end:
                await use(connection, world)

    end = time.perf_counter() + seconds
    await asyncio.gather(*(again_and_again() for _ in range(CONNECTIONS)))


async def _measure(port: int, world: World, loads: dict[str, Once], sqlite_folder: str | None, report: Report) -> None:
    await (bystander := Bystander(port)).sign_up()
    async with await asyncio.start_server(_take_webhook, "127.0.0.1", 0) as hooks:
        world.hook_port = hooks.sockets[0].getsockname()[1]
        await bystander.play_beside(asyncio.sleep(1))
        report.add("nothing", await bystander.play_beside(asyncio.sleep(5)))
        if sqlite_folder:
            reads = await bystander.play_beside(hold_the_lock(sqlite_folder), only_reads=True)
            report.add("reads, while an outside writer holds the lock", reads)
        for number, (name, load) in enumerate(loads.items()):
            with closing(Visitor(port, world.tokens.pop(), f"198.51.100.{number}")) as greedy:
                report.add(name, await bystander.play_beside(load(greedy, world)), greedy.statuses)
            # The account earns its credit again.
            await asyncio.sleep(CREDIT)


async def _take_webhook(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError, asyncio.CancelledError):
        await reader.read(1 << 16)
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")


if __name__ == "__main__":
    main()
