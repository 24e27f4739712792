"""Moving seasons on. Each step checks under the season's lock that it is still to be taken, so any node may take it."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import delete, select, update

from ..notices.failures import whereabouts
from ..refusals.players import LimitReached
from ..refusals.seasons import NoSuchSeason
from ..storage.driver.outages import DATABASE_AWAY
from ..storage.models import SeasonNudgeRow, SeasonRow
from ..storage.store import Store, Transaction
from ..storage.wakeups import SEASONS
from .dealing import deal_round
from .ending import finish
from .results import game_ids_at, results_in_pieces
from .rounds import start_round
from .season import Piece, Season, change_season, get_season, lock_season
from .tables import tables_of
from .telling import RETRY, queue_round_news, tell_some

# A game that is damaged gives no nudge.
LOOK_AGAIN = timedelta(hours=1)
_SEASONS_AT_ONCE = 20
_NUDGES_AT_ONCE = 500

log = logging.getLogger(__name__)


def run_seasons(store: Store) -> datetime | None:
    """For the worker: some of what is due. Returns when to go on, if more may be."""
    piece = partial(store.seasons_lane.turn, "worker")
    with store.read() as tx:
        # Before the seasons are looked at, so that a nudge is forgotten only once its game has been seen.
        nudges = tx.execute(select(SeasonNudgeRow.id, SeasonNudgeRow.season_id).limit(_NUDGES_AT_ONCE)).all()
        season_ids = dict.fromkeys([*_due(tx), *(nudge.season_id for nudge in nudges)])
    for season_id in season_ids:
        move_on(store, season_id, piece)
        if seen := [nudge.id for nudge in nudges if nudge.season_id == season_id]:
            with piece(), store.write() as tx:
                tx.execute(delete(SeasonNudgeRow).where(SeasonNudgeRow.id.in_(seen)))
    return store.clock() if tell_some(store, piece) or season_ids else None


def move_on(store: Store, season_id: str, piece: Piece) -> None:
    """Does what is due in one season, which is one round at most. If that fails, the worker tries again later."""
    try:
        with suppress(NoSuchSeason):
            _advance(store, season_id, piece)
    except (LimitReached, *DATABASE_AWAY):
        raise
    except Exception as error:
        log.error("Season %s failed to move on, and waits a minute. %s", season_id, whereabouts(error))
        with store.write() as tx:
            running = update(SeasonRow).where(SeasonRow.id == season_id, SeasonRow.finished_at.is_(None))
            tx.execute(running.values(due_at=tx.now + RETRY))


def _due(tx: Transaction) -> list[str]:
    set_back = (SeasonRow.round_started_at > tx.now) | (SeasonRow.due_at > tx.now + 2 * LOOK_AGAIN)
    due = select(SeasonRow.id).where(SeasonRow.due_at.is_not(None), (SeasonRow.due_at <= tx.now) | set_back)
    return list(tx.execute(due.order_by(SeasonRow.due_at).limit(_SEASONS_AT_ONCE)).scalars())


def _advance(store: Store, season_id: str, piece: Piece, *, may_start_round: bool = True) -> None:
    with piece():
        _undo_set_back(store, season_id)
        with store.read() as tx:
            season = get_season(tx, season_id)
    if season.finished_at:
        return
    if not deal_round(store, season, piece):
        with store.write() as tx:
            _rest(tx, season, tx.now + RETRY)
        return
    # While rounds are to come, only the latest decides anything.
    next_round_by = season.next_round_by
    with piece(), store.read() as tx:
        tables = tables_of(tx, season_id, season.round if next_round_by else None)
    results = results_in_pieces(store, game_ids_at(tables), piece)
    open_rounds = {table.round for table in tables if table.game_id and results[table.game_id].is_open}
    if next_round_by and may_start_round and (not open_rounds or next_round_by <= store.clock()):
        start_round(store, season, piece)
        _advance(store, season_id, piece, may_start_round=False)
        return
    with piece(), store.write() as tx:
        if next_round_by:
            _rest(tx, season, min(next_round_by, tx.now + LOOK_AGAIN) if open_rounds else tx.now)
        elif latest := _rest(tx, season, tx.now + LOOK_AGAIN):
            if not open_rounds:
                finish(tx, latest, results)
            elif season.round not in open_rounds:
                queue_round_news(tx, latest)


def _undo_set_back(store: Store, season_id: str) -> None:
    """A round that seems to have started in the future has its whole time from now, and no more."""
    with store.read() as tx:
        ahead = (SeasonRow.id == season_id, SeasonRow.finished_at.is_(None), SeasonRow.round_started_at > tx.now)
        if tx.execute(select(SeasonRow.id).where(*ahead)).first() is None:
            return
    with store.write() as tx:
        tx.execute(update(SeasonRow).where(*ahead).values(round_started_at=tx.now))


def _rest(tx: Transaction, seen: Season, until: datetime) -> Season | None:
    """Locks the season, and says when to look again. None if it has moved on: whoever did that has said when."""
    latest = lock_season(tx, seen.id)
    if latest.finished_at or (latest.round, latest.last_round) != (seen.round, seen.last_round):
        return None
    change_season(tx, seen.id, due_at=until)
    # A request may have left news for the worker.
    tx.wake(SEASONS)
    return latest
