"""The heaviest use of each route. One that is not named here is asked for the most that a query can ask."""

import asyncio
import base64
import os
import random
import re
import secrets
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from benchmarks.loads import HOUSE
from parcellus_engine.rules.cards import DECK

from .visitor import Visitor
from .world import LONGEST_TEXT, World

# Each of many connections does it again and again.
Use = Callable[[Visitor, World], Awaitable[object]]

HEAVIEST: dict[str, Use] = {}
TABLE = "/<any(t, games):door>/<key>"
# Nearly 64 KiB, in the shapes that cost most to read.
_JSON_JUNK: list[Any] = [{"junk": [[]] * 21_000}, {"junk": [*[1] * 32_000, "\0"]}]
_FORM_JUNK: list[Any] = [{"x": [""] * 20_000}, {"x": b"\xe9" * 21_000}, {"x": "é" * 10_000}]


def use_of(route: str) -> Use:
    method, rule = route.split(" ", 1)
    return HEAVIEST.get(route) or partial(_plain_use, method, rule)


async def _plain_use(method: str, rule: str, me: Visitor, world: World) -> object:
    token = world.watch_token if re.match("/watch|/v1/shared", rule) else world.invite_token
    league = world.league
    path = rule.replace("/seasons/<season_id>/games/<game_id>", f"/seasons/<season_id>/games/{league.game}")
    path = re.sub(r"<any\((standings|renew)[^>]*>", r"\1", path)
    of_league = {"clubs": league.club, "seasons": league.season, "players": world.names[0]}
    for before, name in {**of_league, **dict.fromkeys(("club-invites", "clubs/join"), league.link_token)}.items():
        path = re.sub(f"/{before}/<.*?>", f"/{before}/{name}", path)
    path = path.replace(TABLE, "/games/<key>").replace("<token>", token).replace("<path:filename>", "site.css")
    path = re.sub("<.*?>", world.longest, path)
    if method == "GET":
        return await me.send("GET", f"{path}?limit=100&now&since=0&before=1000&step={random.randint(1, 1000)}")
    if path.startswith("/v1/"):
        return await me.api(method, path, random.choice(_JSON_JUNK))
    return await me.form(path, **random.choice(_FORM_JUNK))


def heaviest(*routes: str) -> Callable[[Use], Use]:
    def declare(use: Use) -> Use:
        HEAVIEST.update(dict.fromkeys(routes, use))
        return use

    return declare


async def _start(me: Visitor, *opponents: str, **more: Any) -> str | None:
    game = await me.api("POST", "/v1/games", {"opponents": opponents, "note": LONGEST_TEXT, **more})
    return f"/v1/games/{game['id']}" if game else None


def _stranger() -> str:
    return f"{secrets.token_hex(6)}@example.org"


@heaviest("GET /clubs/<club_id>")
async def look_at_the_club(me: Visitor, world: World) -> None:
    await me.send("GET", f"/clubs/{world.league.club}")


@heaviest("POST /v1/players")
async def sign_up(me: Visitor, world: World) -> None:
    await me.api("POST", "/v1/players", {"name": secrets.token_hex(8), "email": _stranger()})


@heaviest("POST /v1/logins", "POST /login")
async def ask_for_codes(me: Visitor, world: World) -> None:
    await me.api("POST", "/v1/logins", {"email": f"{world.names[0]}@example.org"})
    await me.form("/login", email=_stranger())


@heaviest("PATCH /v1/me")
async def change_every_setting(me: Visitor, world: World) -> None:
    hook = f"http://127.0.0.1:{world.hook_port}/{secrets.token_hex(4)}"
    off = {"notify_email": False, "auto_pass": False, "auto_accept": False, "webhook_url": None}
    await me.api("PATCH", "/v1/me", random.choice([off, {**dict.fromkeys(off, True), "webhook_url": hook}]))


@heaviest("POST /settings")
async def go_away_and_come_back(me: Visitor, world: World) -> None:
    until = datetime.now(UTC) + timedelta(days=random.randint(2, 20))
    await me.form("/settings", do=random.choice(["away", "back"]), away_until=until.date())


@heaviest("POST /v1/me/tokens", "DELETE /v1/me/tokens/<token_id>")
async def make_and_revoke_tokens(me: Visitor, world: World) -> None:
    if made := await me.api("POST", "/v1/me/tokens", {"label": "x" * 64}):
        await me.api("DELETE", f"/v1/me/tokens/{made['id']}")


@heaviest("POST /v1/me/webhook/test")
async def test_a_webhook(me: Visitor, world: World) -> None:
    await me.api("PATCH", "/v1/me", {"webhook_url": f"http://127.0.0.1:{world.hook_port}/"})
    await me.api("POST", "/v1/me/webhook/test")


@heaviest("POST /v1/games")
async def start_with_many_decks(me: Visitor, world: World) -> None:
    decks = random.choice([[DECK] * 480, [[1] * 24] * 1200])
    if game := await _start(me, *HOUSE, setup={"decks": decks}, rules={"target": 500}):
        await me.api("POST", f"{game}/actions", {"type": "resign"})


@heaviest("POST /v1/games/<game_id>/actions")
async def move(me: Visitor, world: World) -> None:
    game = await me.api("POST", "/v1/games", {"opponents": HOUSE, "rules": {"target": 6}})
    while game and game["you"]["turn"]:
        action = random.choice(game["you"]["turn"]["actions"])
        order = {} if action["type"] == "give" else {"then": [], "take": True}
        game = await me.api("POST", f"/v1/games/{game['id']}/actions", {**action, **order})


@heaviest("POST /v1/games/<game_id>/cancel", "POST /v1/games/<game_id>/fill")
async def invite_refill_and_call_off(me: Visitor, world: World) -> None:
    me.token = world.leavers[0]  # By now the first account has started all the games that it may.
    if game := await _start(me, world.names[0], "open"):
        for opponent in (_stranger(), "invite:link"):
            await me.api("POST", f"{game}/fill", {"opponent": opponent, "seat": 2})
        await me.api("POST", f"{game}/cancel")


@heaviest("POST /v1/games/<game_id>/rematch")
async def resign_and_play_again(me: Visitor, world: World) -> None:
    me.token = world.leavers[0]
    if game := await _start(me, *HOUSE):
        await me.api("POST", f"{game}/actions", {"type": "resign"})
        if again := await me.api("POST", f"{game}/rematch"):
            await me.api("POST", f"/v1/games/{again['id']}/actions", {"type": "resign"})


@heaviest("POST /v1/games/<game_id>/join", "POST /v1/games/<game_id>/stand")
async def sit_down_and_stand_up(me: Visitor, world: World) -> None:
    me.token = world.leavers[0]
    if lobby := await me.api("GET", "/v1/lobby?limit=10"):
        game = f"/v1/games/{random.choice(lobby['games'])['id']}"
        await me.api("POST", f"{game}/join")
        await me.api("POST", f"{game}/stand")


@heaviest("POST /v1/games/<game_id>/messages", "DELETE /v1/games/<game_id>/messages/<message_id>")
async def say_and_delete(me: Visitor, world: World) -> None:
    path = f"/v1/games/{world.any_game()}/messages"
    if said := await me.api("POST", path, {"text": LONGEST_TEXT}):
        await me.api("DELETE", f"{path}/{said['id']}")


@heaviest("PUT /v1/me/mutes/<name>", "DELETE /v1/me/mutes/<name>")
async def mute_and_unmute(me: Visitor, world: World) -> None:
    for method in ("PUT", "DELETE"):
        await me.api(method, f"/v1/me/mutes/{world.names[2]}")


@heaviest("POST /v1/games/<game_id>/share", "DELETE /v1/games/<game_id>/share")
async def share_and_end(me: Visitor, world: World) -> None:
    game = world.any_game()
    for method in ("POST", "DELETE"):
        await me.api(method, f"/v1/games/{game}/share")


@heaviest("POST /v1/me/push", "DELETE /v1/me/push/<subscription_id>")
async def subscribe_and_end(me: Visitor, world: World) -> None:
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    keys = {"p256dh": key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint), "auth": os.urandom(16)}
    subscription = {
        "endpoint": f"https://127.0.0.1:{world.hook_port}/{secrets.token_hex(8)}",
        "keys": {name: base64.urlsafe_b64encode(raw).decode() for name, raw in keys.items()},
    }
    if made := await me.api("POST", "/v1/me/push", subscription):
        await me.api("DELETE", f"/v1/me/push/{made['id']}")


@heaviest("GET /v1/games/<game_id>")
async def wake_all_my_polls(me: Visitor, world: World) -> None:
    path = f"/v1/games/{world.games[0]}"
    if random.random() < 0.1:
        await me.api(random.choice(["POST", "DELETE"]), f"{path}/share")
    else:
        await me.send("GET", f"{path}?after=1000&wait=1")


@heaviest("GET /v1/games/<game_id>/hint")
async def ask_for_hints(me: Visitor, world: World) -> None:
    """With so high a target the master searches, as `house:hard` does."""
    me.token = world.leavers[0]
    if game := await _start(me, *HOUSE, rules={"target": 500}):
        for _ in range(5):
            await me.api("GET", f"{game}/hint")
        await me.api("POST", f"{game}/actions", {"type": "resign"})


@heaviest("GET /v1/games/<game_id>/review")
async def ask_for_the_longest_review(me: Visitor, world: World) -> None:
    """It waits until the review is there, which is when it costs most to ask for, and its replay to draw."""
    while "detail" in (await me.api("GET", f"/v1/games/{world.longest}/review") or {}):
        await asyncio.sleep(0.1)
    for _ in range(5):
        await me.send("GET", f"/v1/games/{world.longest}/review")


@heaviest(f"POST {TABLE}/talk")
async def talk_at_the_table(me: Visitor, world: World) -> None:
    await me.form(f"/games/{world.any_game()}/talk", text=LONGEST_TEXT, seen=0)


@heaviest(f"POST {TABLE}/move")
async def move_too_late(me: Visitor, world: World) -> None:
    await me.form(f"/games/{world.longest}/move", play="KC", turn="none")
