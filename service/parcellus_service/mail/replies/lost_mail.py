"""A reply to a mail that a restore has lost. Its token is unknown, so it moves nothing, but its sender is told."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from ...addresses import address_key
from ...games.notify import SeatNotice
from ...games.restoring import last_restore
from ...games.store.card_table import CardTable, load_table
from ...notices import outbox
from ...notices.kinds import NoticeKind
from ...players.mail_secrets import was_mailed_to
from ...players.player import owner_of
from ...players.tokens import digest
from ...refusals.games import GameDamaged, NoSuchGame
from ...storage.quotas import spend, tally
from ...storage.store import Store, Transaction
from ..parsing.incoming import Incoming

ANSWERED_FOR = timedelta(days=120)
ANSWERS_A_DAY = 20
# Where only From names the player, which anyone can write.
UNPROVEN_ANSWERS_A_DAY = 3


@dataclass(frozen=True)
class LostReplyAtTable(SeatNotice):
    name = "lost_reply_at_table"
    urgent = True
    in_reply_to: str | None


class LostReply(NoticeKind):
    """To someone whose seat is not known. It has no token, so a reply to it is not answered."""

    name = "lost_reply"
    urgent = True


def answer_lost_reply(store: Store, incoming: Incoming) -> bool:
    """Returns whether the reply is taken for one to our mail. Only a player, or whom we wrote to, is answered."""
    if (token := incoming.token) is None or incoming.machine:
        return False
    with store.read() as tx:
        if (restored_at := last_restore(tx)) is None or tx.now - restored_at > ANSWERED_FOR:
            return False
        table = _table_of(tx, incoming.game_id)
        seated = [chair.replies_from for chair in table.chairs] if table else []
        # A person may reply from another address, but a robot's counts only if we wrote to it.
        suspects = [incoming.author, *([] if incoming.robot_address else seated)]
        proven = next((it for it in suspects if it and was_mailed_to(tx, token, it)), None)
        address = address_key(proven or incoming.author)
        owner = owner_of(tx, address)
    if owner.blocked if owner else not proven:
        return False
    message = hashlib.sha256(f"{token} {incoming.message_id} {incoming.text_digest()}".encode()).hexdigest()[:32]
    with store.write() as tx:
        if not _has_room(tx, address, message, proven is not None):
            return True
        seat, player_id = seated.index(address) if address in seated else None, owner.id if owner else None
        if table and seat is not None and (to := table.address_for(seat)):
            outbox.queue(tx, LostReplyAtTable(incoming.message_id), to, player_id, game_id=table.id, seat=seat)
        else:
            outbox.queue(tx, LostReply(), (owner and owner.email) or address, player_id)
    return True


def _table_of(tx: Transaction, game_id: str | None) -> CardTable | None:
    with suppress(GameDamaged, NoSuchGame):
        return load_table(tx, game_id) if game_id else None
    return None


def _has_room(tx: Transaction, address: str, message: str, proven: bool) -> bool:
    """Counted apart, so that forgeries cannot use up the answers to true replies."""
    answered, most = f"lost-reply:{message}", ANSWERS_A_DAY if proven else UNPROVEN_ANSWERS_A_DAY
    if tally(tx, answered) or spend(tx, f"lost-replies:{digest(address)[:32]}:{proven}", most):
        return False
    return spend(tx, answered, 1, ANSWERED_FOR) is None
