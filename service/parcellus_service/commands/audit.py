"""`verify` and `rebuild`."""

import sys
from collections.abc import Callable

import click

from ..games.store import audit
from ..storage.store import Store
from .counting import counted
from .database import existing_store
from .progress import Progress


@click.command()
def verify() -> None:
    """Check every game's snapshot against its log.

    Exits 1, naming each game, if any differ. Safe while the server runs.
    """
    sound, faulty = _each_game(audit.verify)
    click.echo(f"Verified {counted(sound + faulty, 'game')}: {faulty or 'none'} at fault.")
    if faulty:
        click.echo("`parcellus-server rebuild` makes the snapshots again from the log.")
        sys.exit(1)


@click.command()
def rebuild() -> None:
    """Make every game's snapshot again from its log.

    Exits 1, naming each game, if a log cannot be read. Safe while the server runs.
    """
    sound, faulty = _each_game(audit.rebuild)
    click.echo(f"Rebuilt {counted(sound, 'game')}.")
    if faulty:
        sys.exit(1)


def _each_game(work: Callable[[Store, str], str | None]) -> tuple[int, int]:
    store, sound, faulty = existing_store(), 0, 0
    progress, total = Progress("games"), audit.game_count(store)
    for game_id in audit.game_ids(store):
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
