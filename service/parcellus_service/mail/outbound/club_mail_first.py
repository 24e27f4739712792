"""People reply to their newest mail, so a season's turn waits a little for club mail that is on its way.

The wait costs no time, since a turn whose mail goes out late starts then.
"""

from datetime import timedelta

from sqlalchemy import select

from ...games.notify import YourTurn
from ...notices.claims import Notice
from ...seasons.news import RoundEnded, SeasonStarted
from ...seasons.telling import is_owed_news
from ...storage.models import NoticeRow, SeasonTableRow
from ...storage.store import Transaction
from ..replies.club_outcomes import ClubAnswer

# The tries are 1, 2, 4 and 8 seconds apart, so the last is after 15.
LONGEST_WAIT = timedelta(seconds=10)
_FIRST = (SeasonStarted.name, RoundEnded.name, ClubAnswer.name)


def waits_for_club_mail(tx: Transaction, notice: Notice) -> bool:
    if notice.kind != YourTurn.name or notice.player_id is None or tx.now - notice.created_at >= LONGEST_WAIT:
        return False
    table = tx.execute(select(SeasonTableRow.season_id, SeasonTableRow.round).filter_by(game_id=notice.game_id)).first()
    if table is None:
        return False
    # In this order, since one transaction makes owed news into a notice.
    if is_owed_news(tx, table.season_id, notice.player_id, before_round=table.round):
        return True
    unsent = select(NoticeRow.id).filter_by(player_id=notice.player_id, channel="mail", address=notice.address)
    earlier = (NoticeRow.kind.in_(_FIRST), NoticeRow.due_at.is_not(None), NoticeRow.created_at < notice.created_at)
    return tx.execute(unsent.where(*earlier).limit(1)).first() is not None
