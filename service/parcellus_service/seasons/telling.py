"""Giving a season's news to its club. It is queued as one row, whose bookmark moves on a few members at a time."""

import logging
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, exists, insert, select, update

from ..notices.failures import whereabouts
from ..players.player import get_player, hold_player
from ..refusals.seasons import NoSuchSeason
from ..storage.driver.outages import DATABASE_AWAY
from ..storage.models import ClubMemberRow, SeasonNewsRow, SeasonRow, SeasonTableRow
from ..storage.store import Store, Transaction
from . import news
from .season import Piece, Season, change_season, lock_season

RETRY = timedelta(minutes=1)
_MEMBERS_A_STEP = 5
_NEWS_AT_ONCE = 20
_BEING_DEALT = exists().where(SeasonTableRow.season_id == SeasonNewsRow.season_id, SeasonTableRow.game_id.is_(None))

News = Row[*tuple[Any, ...]]

log = logging.getLogger(__name__)


def queue_round_news(tx: Transaction, season: Season) -> None:
    """Of the latest round of this locked season, unless that is done. Before the first round, of its start."""
    if season.told_round < season.round:
        _queue(tx, season, final=False)
        change_season(tx, season.id, told_round=season.round)


def queue_final_news(tx: Transaction, season: Season) -> None:
    """It stands for the last round's too, if that is still owed."""
    _queue(tx, season, final=True)


def is_owed_news(tx: Transaction, season_id: str, player_id: str, *, before_round: int) -> bool:
    """Whether this member has yet to be told of the start, or of an earlier round."""
    owed = select(SeasonNewsRow.round).filter_by(season_id=season_id, final=False)
    not_reached = (SeasonNewsRow.round < before_round, SeasonNewsRow.told_up_to < player_id)
    return tx.execute(owed.where(*not_reached).limit(1)).first() is not None


def tell_some(store: Store, piece: Piece) -> bool:
    """A step for each piece of news that is due. Returns whether there was any."""
    with store.read() as tx:
        # Further off than any wait, it is from before the clock was set back.
        is_due = (SeasonNewsRow.due_at <= tx.now) | (SeasonNewsRow.due_at > tx.now + 2 * RETRY)
        due = select(SeasonNewsRow, SeasonRow.club_id).join(SeasonRow).where(is_due, ~_BEING_DEALT)
        found = tx.execute(due.order_by(SeasonNewsRow.due_at, SeasonNewsRow.round).limit(_NEWS_AT_ONCE)).all()
    for item in found:
        with piece():
            _try_step(store, item)
    return bool(found)


def _queue(tx: Transaction, season: Season, *, final: bool) -> None:
    row = {"season_id": season.id, "round": season.round, "final": final, "told_up_to": "", "due_at": tx.now}
    tx.execute(insert(SeasonNewsRow), row)


def _try_step(store: Store, item: News) -> None:
    try:
        with store.write() as tx:
            _step(tx, item)
    except NoSuchSeason:
        pass
    except DATABASE_AWAY:
        raise
    except Exception as error:
        log.error("The news of season %s failed, and waits a minute. %s", item.season_id, whereabouts(error))
        with store.write() as tx:
            tx.execute(update(SeasonNewsRow).where(*_as_found(item)).values(due_at=tx.now + RETRY))


def _step(tx: Transaction, item: News) -> None:
    members = select(ClubMemberRow.player_id).filter_by(club_id=item.club_id).order_by(ClubMemberRow.player_id)
    ids = tx.execute(members.where(ClubMemberRow.player_id > item.told_up_to).limit(_MEMBERS_A_STEP)).scalars().all()
    held = [player_id for player_id in ids if hold_player(tx, player_id)]
    season = lock_season(tx, item.season_id)
    step = update(SeasonNewsRow).values(told_up_to=ids[-1]) if len(ids) == _MEMBERS_A_STEP else delete(SeasonNewsRow)
    if not tx.execute(step.where(*_as_found(item))).rowcount:
        return
    for member in (get_player(tx, player_id) for player_id in held):
        if item.round or item.final:
            news.tell_of_standings(tx, season, member, item.round, final=item.final)
        else:
            news.tell_of_start(tx, season, member)


def _as_found(item: News) -> list[ColumnElement[bool]]:
    """They match no row once another node has taken this step."""
    return [getattr(SeasonNewsRow, it) == getattr(item, it) for it in ("season_id", "round", "final", "told_up_to")]
