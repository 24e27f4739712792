"""What the greedy account has gathered by the time that the measuring begins."""

import asyncio
import random
from dataclasses import dataclass
from typing import Any

from sqlalchemy import text, update

from benchmarks import loads
from benchmarks.servers import SERVICE, running
from benchmarks.wire import Line
from parcellus_service.commands.database import open_store
from parcellus_service.games.seat_tokens import token_for
from parcellus_service.settings import load_settings
from parcellus_service.storage.models import PlayerRow

from .league import League, found

MOST_MESSAGES = 2000
OPEN_GAMES = 100
TOKENS = 250
LONGEST_TEXT = "é <b> " * 83


@dataclass
class World:
    """Three accounts share all the `games`, and each has a turn open in every one."""

    names: list[str]
    # Of the first account. Each load takes a new one, and so has its whole burst of requests.
    tokens: list[str]
    # Of the other two.
    leavers: list[str]
    games: list[str]
    # The first account's: played to the highest target, full of talk, and shared.
    longest: str
    watch_token: str
    invite_token: str
    league: League
    # For a seat of the second account, whose links nothing revokes.
    reply_token: str = ""
    # Set once the servers run: where webhooks may go, and where mail comes in.
    hook_port: int = 0
    smtp_port: int = 0

    def any_game(self) -> str:
        return random.choice(self.games)


def build(settings: dict[str, str], games: int) -> World:
    """With the limits off, since it would take days within them."""
    with running(SERVICE, settings) as server:
        world = asyncio.run(_gather(server.port, games))
    store = open_store(load_settings(settings))
    with store.write() as tx:
        address = PlayerRow.name + "@example.org"
        tx.execute(update(PlayerRow).values(email=address, confirmed_key=address, notify_email=True))
        world.reply_token = token_for(tx, world.games[0], 2, None, f"{world.names[1]}@example.org")
        if not tx.sqlite:
            # What autovacuum would have done by now.
            tx.execute(text("ANALYZE"))
    store.engine.dispose()
    return world


async def _gather(port: int, count: int) -> World:
    line = await Line.open(port)
    names, (mine, *leavers) = zip(*[await loads.sign_up(line) for _ in range(3)], strict=True)
    words = {"title": LONGEST_TEXT[:59], "note": LONGEST_TEXT}

    async def start(token: str, *opponents: str, **more: Any) -> Any:
        return await line.call("POST", "/v1/games", token, {"opponents": opponents, **words, **more})

    games = [(await start(leavers[1], *names[:2]))["id"] for _ in range(count)]
    for _ in range(OPEN_GAMES):
        await start(mine, "open", "open")
    invite_url = (await start(mine, "invite:link", "invite:link"))["invite_url"]
    longest = await start(mine, *loads.HOUSE, rules={"target": 500})
    while longest["you"]["turn"]:
        longest = await loads.move(line, mine, longest)
    for _ in range(MOST_MESSAGES - 1):
        await line.call("POST", f"/v1/games/{longest['id']}/messages", mine, {"text": LONGEST_TEXT})
    watch_url = (await line.call("POST", f"/v1/games/{longest['id']}/share", mine))["url"]
    tokens = [(await line.call("POST", "/v1/me/tokens", mine, {}))["token"] for _ in range(TOKENS)]
    league = await found(line, mine)
    line.close()
    return World(list(names), tokens, leavers, games, longest["id"], _end(watch_url), _end(invite_url), league)


def _end(url: str) -> str:
    return url.rpartition("/")[2]
