"""The end of a season, after which its results never change."""

from collections.abc import Mapping
from functools import partial

from sqlalchemy import delete

from ..clubs.club import club_of_organiser
from ..refusals.seasons import SeasonOver
from ..storage.models import SeasonTableRow
from ..storage.store import Store, Transaction
from ..storage.wakeups import SEASONS
from .results import Result, as_kept, current_results, game_ids_at, results_in_pieces
from .season import Season, change_season, season_of_member
from .tables import tables_of, undealt
from .telling import queue_final_news


def finish(tx: Transaction, season: Season, results: Mapping[str, Result], *, by_organiser: bool = False) -> None:
    """For a locked season. `results` were read before, and lack any game that has been dealt since."""
    tx.execute(delete(SeasonTableRow).where(*undealt(season.id)))
    late = [game_id for game_id in game_ids_at(tables_of(tx, season.id)) if game_id not in results]
    kept = as_kept({**results, **current_results(tx, late)})
    change_season(
        tx, season.id, finished_at=tx.now, ended_by_organiser=by_organiser, results=kept, plan=None, due_at=None
    )
    queue_final_news(tx, season)
    tx.wake(SEASONS)


def end_season(store: Store, season_id: str, player_id: str) -> None:
    """The organiser ends it early. Games that are under way go on, and do not count."""
    with store.read() as tx:
        _to_end(tx, season_id, player_id, lock=False)
        game_ids = game_ids_at(tables_of(tx, season_id))
    results = results_in_pieces(store, game_ids, partial(store.organisers_lane.turn, player_id))
    with store.write() as tx:
        finish(tx, _to_end(tx, season_id, player_id, lock=True), results, by_organiser=True)


def _to_end(tx: Transaction, season_id: str, player_id: str, *, lock: bool) -> Season:
    season = season_of_member(tx, season_id, player_id, lock=lock)
    club_of_organiser(tx, season.club_id, player_id)
    if season.finished_at:
        raise SeasonOver
    return season
