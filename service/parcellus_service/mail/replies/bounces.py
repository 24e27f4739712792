"""Mail from machines. It never moves and is never answered, but a final bounce marks the address."""

from sqlalchemy import select

from ...games.seat_tokens import find_seat_token
from ...games.setup.invitations import bounce_address
from ...storage.models import NoticeRow
from ...storage.store import Store
from ..parsing.incoming import Incoming

_MOST_IDS = 20


def note_bounce(store: Store, incoming: Incoming) -> bool:
    """Returns whether the message is about mail of ours.

    The proof is something that only that mail held, so that nobody can cut off another's address.
    """
    bounce = incoming.bounce()
    with store.read() as tx:
        seat_token = find_seat_token(tx, incoming.token) if incoming.token else None
        if bounce is None:
            return seat_token is not None
        named = NoticeRow.id.in_(list(bounce.notice_ids)[:_MOST_IDS])
        failed = [(*row,) for row in tx.execute(select(NoticeRow.address, NoticeRow.created_at).where(named))]
    if not failed and seat_token and seat_token.address in bounce.recipients:
        failed = [(seat_token.address, seat_token.created_at)]
    for address, queued_at in failed:
        with store.write() as tx:
            bounce_address(tx, address, queued_at)
    return bool(failed or seat_token)
