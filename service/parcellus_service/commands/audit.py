"""`verify` and `rebuild`."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import click

from ..games.store import audit
from ..ratings.recounting import rebuild_ratings, verify_ratings
from ..seasons import audit as season_audit
from ..storage.store import Store
from .counting import counted
from .database import existing_store
from .progress import Progress

# SQLite's lock has no queue, so a server would hardly ever find it free between two games.
_WORK_SECONDS, _REST_SECONDS = 0.02, 0.005
# One wrong result makes every later rating of its players wrong.
_RATING_FAULTS_SHOWN = 20

T = TypeVar("T")


@click.command()
def verify() -> None:
    """Check every game's snapshot against its log, and the ratings against the results.

    Exits 1, naming each game, if any differ. Safe while the server runs.
    """
    store, wrong = existing_store(), 0
    sound, faulty = _each_game(store, _verify_game)
    click.echo(f"Verified {counted(sound + faulty, 'game')}: {faulty or 'none'} at fault.")
    for wrong, fault in enumerate(verify_ratings(store), 1):
        if wrong <= _RATING_FAULTS_SHOWN:
            click.echo(fault)
    if wrong:
        click.echo(f"The ratings have {counted(wrong, 'fault')}.")
    if faulty or wrong:
        click.echo("`parcellus-server rebuild` makes the snapshots and ratings again from the log.")
        sys.exit(1)


@click.command()
def rebuild() -> None:
    """Make every game's snapshot again from its log, and the ratings from the results.

    Exits 1, naming each game, if a log cannot be read. Safe while the server runs.
    """
    store = existing_store()
    sound, faulty = _each_game(store, _rebuild_game, writing=True)
    for _ in _with_rests(store, rebuild_ratings(store)):
        pass
    click.echo(f"Rebuilt {counted(sound, 'game')}.")
    if faulty:
        click.echo("Only a backup can mend a damaged log: see “Damaged games” in docs/operating.md.")
        sys.exit(1)


def _verify_game(store: Store, game_id: str) -> str | None:
    return audit.verify(store, game_id) or season_audit.verify(store, game_id)


def _rebuild_game(store: Store, game_id: str) -> None:
    audit.rebuild(store, game_id)
    season_audit.rebuild(store, game_id)


def _each_game(store: Store, work: Callable[[Store, str], str | None], writing: bool = False) -> tuple[int, int]:
    sound, faulty, game_ids = 0, 0, audit.game_ids(store)
    progress, total = Progress("games"), audit.game_count(store)
    for game_id in _with_rests(store, game_ids) if writing else game_ids:
        try:
            fault = work(store, game_id)
        except audit.BrokenLog as broken:
            fault = str(broken)
        if fault:
            progress.clear()
            click.echo(f"Game {game_id}: {fault}.")
        sound, faulty = sound + (not fault), faulty + bool(fault)
        progress(sound + faulty, total)
    progress.clear()
    return sound, faulty


def _with_rests(store: Store, steps: Iterable[T]) -> Iterator[T]:
    rest_at = time.monotonic() + _WORK_SECONDS
    for step in steps:
        if store.sqlite and time.monotonic() > rest_at:
            time.sleep(_REST_SECONDS)
            rest_at = time.monotonic() + _WORK_SECONDS
        yield step
