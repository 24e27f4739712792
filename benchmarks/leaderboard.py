"""What a page of the leaderboard costs with 100,000 rated players, against 1,000."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median

import requests
from sqlalchemy import insert, text

from benchmarks.servers import SERVICE, databases, running, scratch_settings
from parcellus_service.commands.database import open_store
from parcellus_service.settings import load_settings
from parcellus_service.storage.models import PlayerRow, RatingRow
from parcellus_service.storage.store import Transaction, take_time

SIZES = (1000, 100_000)
ROUNDS = 100
PAGES = {
    "first page": "/v1/leaderboard",
    "middle page": "/v1/leaderboard?cursor=1500.8",
    "late page": "/v1/leaderboard?cursor=1350.8",
    "bots": "/v1/leaderboard?kind=bot",
    "one player": "/v1/players/p500",
}


def add_rated_players(tx: Transaction, numbers: range) -> None:
    """Made-up ratings, with no games behind them. Every fourth player is a bot."""
    chance, players, ratings = Random(numbers.start), [], []
    settings = {"auto_accept": False, "auto_pass": False, "notify_email": False, "created_at": tx.now}
    for number in numbers:
        id_, kind, mu = f"{chance.getrandbits(64):016x}", "human" if number % 4 else "bot", chance.gauss(1500, 150)
        players.append({"id": id_, "name": f"p{number}", "name_key": f"p{number}", "kind": kind, **settings})
        skill = {"rating": round(mu), "mu": mu, "sigma": 60.0, "games": 30, "wins": 10}
        ratings.append({"line": id_, "player_id": id_, "board": kind, **skill})
    tx.execute(insert(PlayerRow), players)
    tx.execute(insert(RatingRow), ratings)


@contextmanager
def _site(url: str | None, size: int) -> Iterator[tuple[requests.Session, str]]:
    with scratch_settings(url) as settings, running(SERVICE, settings) as server, requests.Session() as session:
        store = open_store(load_settings(settings))
        for start in range(0, size, min(SIZES)):
            with store.write() as tx:
                take_time(tx)
                add_rated_players(tx, range(start, start + min(SIZES)))
        with store.read() as tx:
            # What PostgreSQL's autovacuum would have done by now.
            tx.execute(text("PRAGMA wal_checkpoint(TRUNCATE)" if tx.sqlite else "ANALYZE players, ratings"))
        store.engine.dispose()
        base = f"http://127.0.0.1:{server.port}"
        session.trust_env = False
        token = session.post(f"{base}/v1/players", json={"name": "asker"}).json()["token"]
        session.headers["Authorization"] = f"Bearer {token}"
        yield session, base


def _seconds(session: requests.Session, url: str) -> float:
    began = time.perf_counter()
    session.get(url).raise_for_status()
    return time.perf_counter() - began


def main() -> None:
    for name, url in databases().items():
        print(name)
        with _site(url, SIZES[0]) as few, _site(url, SIZES[1]) as many:
            for page, path in PAGES.items():
                times = [[_seconds(session, base + path) for session, base in (few, many)] for _ in range(ROUNDS)]
                small, large = map(median, zip(*times, strict=True))
                print(f"  {page}: {large / small:.2f} ({large * 1000:.1f} ms)", flush=True)


if __name__ == "__main__":
    main()
