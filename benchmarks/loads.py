"""What a client does in the benchmarks. Each load yields once for every request that counts."""

import asyncio
import random
import secrets
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

from benchmarks.wire import Line

CLIENTS = 16
HOUSE = ["house:easy", "house:medium"]

Load = Callable[[Line], AsyncIterator[None]]


async def rate(port: int, load: Load, seconds: float) -> float:
    """Counted requests a second, from all the clients together."""

    async def client() -> int:
        line, count = await Line.open(port), 0
        async for _ in load(line):
            count += 1
            if time.perf_counter() > start + seconds:
                break
        line.close()
        return count

    start = time.perf_counter()
    return sum(await asyncio.gather(*(client() for _ in range(CLIENTS)))) / (time.perf_counter() - start)


async def sign_up(line: Line) -> tuple[str, str]:
    answer = await line.call("POST", "/v1/players", body={"name": secrets.token_hex(8), "kind": "bot"})
    return answer["player"]["name"], answer["token"]


async def move(line: Line, token: str, game: Any) -> Any:
    action = random.choice(game["you"]["turn"]["actions"])
    return await line.call("POST", f"/v1/games/{game['id']}/actions", token, action)


async def echo(line: Line) -> AsyncIterator[None]:
    while True:
        await line.call("POST", "/echo", body={"type": "play", "card": "KC", "turn": "k3v9x2mq7d-1-17"})
        yield


async def against_the_house(line: Line) -> AsyncIterator[None]:
    """Each request also makes and stores the house bots' answers, which are not counted."""
    _, token = await sign_up(line)
    while True:
        game = await line.call("POST", "/v1/games", token, {"opponents": HOUSE})
        while game["you"]["turn"]:
            game = await move(line, token, game)
            yield


async def three_players(line: Line) -> AsyncIterator[None]:
    """A player reads the game before each move. Those reads are not counted."""
    names, tokens = zip(*[await sign_up(line) for _ in range(3)], strict=True)
    while True:
        game = await line.call("POST", "/v1/games", tokens[0], {"opponents": names[1:]})
        while game["to_act"]:
            token = tokens[game["to_act"][0]]
            game = await move(line, token, await line.call("GET", f"/v1/games/{game['id']}", token))
            yield
