"""Heavy things that are no flood of one route. Each is done once."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from benchmarks.replies import LARGEST, SHAPES
from parcellus_service.seasons.starting import SEASONS_A_DAY

from .league import LARGEST_SEASON
from .visitor import Visitor
from .world import World

Once = Callable[[Visitor, World], Awaitable[object]]

_SENDERS = ["", "someone@example.org"] * 2


def _on_the_wire(shape: str) -> bytes:
    lines = SHAPES[shape](LARGEST).replace(b"\r\n", b"\n").replace(b"\n.", b"\n..")
    return lines.replace(b"\n", b"\r\n")[: LARGEST - 1024]


def _send_mail(shape: str, me: Visitor, world: World) -> Awaitable[object]:
    """Half come as replies with a live token, so that their text is read, and half as bounces."""

    async def send(message: bytes, sender: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", world.smtp_port)
        envelope = [f"MAIL FROM:<{sender}>", f"RCPT TO:<parcellus+{world.reply_token}@localhost>"]
        steps = [b"HELO example.org", *map(str.encode, envelope), b"DATA", message]
        reply = await reader.readline()
        for step in steps:
            if reply[:1] not in (b"2", b"3"):
                break
            for start in range(0, len(step), 1 << 16):
                writer.write(step[start : start + (1 << 16)])
                await writer.drain()
            writer.write(b"\r\n")
            reply = await reader.readline()
        me.statuses[int(reply[:3] or 0)] += 1
        writer.close()

    async def send_all(message: bytes) -> None:
        await asyncio.gather(*(send(message, sender) for sender in _SENDERS))

    # Made before the timing begins, since it would hold up the bystander, who is in this process.
    return send_all(_on_the_wire(shape) + b"\r\n.")


async def _keep_hard_busy(me: Visitor, world: World) -> None:
    """An account that says it is a person has 200 games in which `house:hard` is to move."""
    me.token = (await me.api("POST", "/v1/players", {"name": "thinker"}))["token"]
    games = [await me.api("POST", "/v1/games", {"opponents": ["house:hard"] * 2}) for _ in range(200)]
    await asyncio.sleep(5)
    for game in games:
        await me.api("POST", f"/v1/games/{game['id']}/actions", {"type": "resign"})


async def _start_seasons(me: Visitor, world: World) -> None:
    """As many as a day allows. A season's whole schedule is planned before its first game is made."""
    for _ in range(SEASONS_A_DAY):
        began = time.perf_counter()
        if season := await me.api("POST", f"/v1/clubs/{world.league.idle_club}/seasons", LARGEST_SEASON):
            answered = time.perf_counter() - began
            first = await me.api("GET", f"/v1/games/{season['rounds'][0]['games'][0]['id']}")
            planned = datetime.fromisoformat(first["created_at"]) - datetime.fromisoformat(season["created_at"])
            world.league.starts.append((planned.total_seconds(), answered))
            await me.api("POST", f"/v1/seasons/{season['id']}/end")


async def _slow_dns(me: Visitor, world: World) -> None:
    """Every open turn is then posted to a name that `slow_dns` takes seconds to find."""
    await me.api("PATCH", "/v1/me", {"webhook_url": f"http://slow.invalid:{world.hook_port}/"})
    await asyncio.sleep(4)
    await me.api("PATCH", "/v1/me", {"webhook_url": None})


async def _change_address(me: Visitor, world: World) -> None:
    for number in range(200):
        await me.api("PATCH", "/v1/me", {"email": f"new{number}@example.org"})


async def _leave(me: Visitor, world: World) -> None:
    me.token = world.leavers[0]
    await me.api("DELETE", "/v1/me")


async def _leave_by_page(me: Visitor, world: World) -> None:
    with closing(replace(me, token=world.leavers[1])) as leaver:
        await leaver.form("/leave", name=world.names[2])


async def hold_the_lock(data_dir: str) -> None:
    """As an outside program would. No move can be made meanwhile, so it is reads that are timed."""
    with closing(sqlite3.connect(Path(data_dir, "parcellus.sqlite3"), isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(3)


OTHERS: dict[str, Once] = {
    "200 games against house:hard": _keep_hard_busy,
    "starting seasons of 60 players and 12 rounds": _start_seasons,
    "a webhook with slow DNS": _slow_dns,
    "200 changes of address": _change_address,
    **{f"10 MiB mails: {name}": partial(_send_mail, name) for name in SHAPES},
}
# They come last, since they use up their accounts.
LEAVING: dict[str, Once] = {"DELETE /v1/me": _leave, "POST /leave": _leave_by_page}
