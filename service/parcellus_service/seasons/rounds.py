"""Starting a season's next round."""

from itertools import groupby

import msgspec
from sqlalchemy import select

from ..storage.models import SeasonRow
from ..storage.store import Store
from .entrants import entrants_of
from .schedule.planning import Round, plan
from .season import Piece, Season, change_season, lock_season
from .tables import add_round, tables_of
from .telling import queue_round_news

FEWEST_TO_GO_ON = 2


class _Plan(msgspec.Struct, frozen=True):
    players: list[int]
    rounds: list[Round]


def start_round(store: Store, season: Season, piece: Piece) -> None:
    """The one after `season.round`, unless another node has been quicker. With too few players left, no more start."""
    planned = _plan_ahead(store, season, piece)
    with piece(), store.write() as tx:
        latest = lock_season(tx, season.id)
        if latest.round != season.round or latest.next_round_by is None:
            return
        if planned is None:
            change_season(tx, season.id, last_round=season.round, due_at=tx.now)
            return
        queue_round_news(tx, latest)
        add_round(tx, season.id, season.round + 1, planned.rounds[0])
        rest = msgspec.json.encode(_Plan(planned.players, planned.rounds[1:])).decode()
        # From now, not from when it was due, so that after an outage the rounds do not come all at once.
        change_season(tx, season.id, round=season.round + 1, round_started_at=tx.now, plan=rest, due_at=tx.now)


def _plan_ahead(store: Store, season: Season, piece: Piece) -> _Plan | None:
    """The plan is kept for as long as its players stay the same."""
    with piece(), store.read() as tx:
        players = sorted(it.number for it in entrants_of(tx, season).values() if it.state == "playing")
        stored = tx.execute(select(SeasonRow.plan).filter_by(id=season.id, round=season.round)).scalar()
        tables = tables_of(tx, season.id)
    if len(players) < FEWEST_TO_GO_ON:
        return None
    if stored and (kept := msgspec.json.decode(stored, type=_Plan)).players == players:
        return kept
    past = [tuple(table.seats for table in some) for _round, some in groupby(tables, key=lambda table: table.round)]
    return _Plan(players, plan(players, season.last_round - season.round, past, piece=piece))
