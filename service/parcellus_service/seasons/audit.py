"""Checking what a finished season has kept of a game against the game's log, and making it again."""

import msgspec
from sqlalchemy import select

from parcellus_engine.rules.evolve import fold

from ..games.store.snapshots import replay
from ..storage.models import SeasonTableRow
from ..storage.store import Store, Transaction
from .results import DAMAGED, Result, Results, as_kept, kept_results, result_of
from .season import change_season, lock_season


def verify(store: Store, game_id: str) -> str | None:
    """What is wrong, if anything. Raises `BrokenLog`."""
    with store.snapshot() as tx:
        return "its result in its season differs from its log" if _correction(tx, game_id) else None


def rebuild(store: Store, game_id: str) -> None:
    """Raises `BrokenLog`."""
    with store.snapshot() as tx:
        if (correction := _correction(tx, game_id)) is None:
            return
    season_id, result = correction
    with store.write() as tx:
        lock_season(tx, season_id)
        change_season(tx, season_id, results=as_kept({**(_kept(tx, season_id) or {}), game_id: result}))


def _correction(tx: Transaction, game_id: str) -> tuple[str, Result] | None:
    """The log is read only as far as the season saw it. A game that was damaged then stays uncounted."""
    season_id = tx.execute(select(SeasonTableRow.season_id).where(SeasonTableRow.game_id == game_id)).scalar()
    if season_id is None or (results := _kept(tx, season_id)) is None:
        return None
    if (kept := results.get(game_id)) == DAMAGED:
        return None
    entries = replay(tx, game_id)[0]
    true = result_of(fold(entry.event for entry in entries[: kept.seq if kept else None]))
    return None if true == kept else (season_id, true)


def _kept(tx: Transaction, season_id: str) -> Results | None:
    try:
        return kept_results(tx, season_id)
    except msgspec.DecodeError:
        return {}
