"""Mail from machines. It never moves and is never answered, but a final bounce marks the address."""

from sqlalchemy import select

from ...games.seat_tokens import ticket_for
from ...players.mailboxes import mark_bounced
from ...storage.store import Store
from ...storage.tables import notices
from ..parsing.incoming import Incoming

_MOST_IDS = 20


def note_bounce(store: Store, incoming: Incoming) -> bool:
    """Returns whether the message is about mail of ours.

    The proof is something that only that mail held, so that nobody can cut off another's address.
    """
    bounce = incoming.bounce()
    with store.read() as tx:
        ticket = ticket_for(tx, incoming.token) if incoming.token else None
        if bounce is None:
            return ticket is not None
        named = notices.c.id.in_(list(bounce.notice_ids)[:_MOST_IDS])
        failed = [(*row,) for row in tx.execute(select(notices.c.address, notices.c.created_at).where(named))]
    if not failed and ticket and ticket.address in bounce.recipients:
        failed = [(ticket.address, ticket.created_at)]
    for address, queued_at in failed:
        with store.write() as tx:
            mark_bounced(tx, address, queued_at)
    return bool(failed or ticket)
