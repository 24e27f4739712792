"""Erasing a player. The row stays, with nothing personal in it, so that the others' games remain whole."""

from sqlalchemy import delete, select, update

from ..addresses import address_key
from ..storage.batches import delete_some, some_of
from ..storage.models import (
    ClubInvitationRow,
    ClubTokenRow,
    CodeRow,
    IdempotencyKeyRow,
    MailboxRow,
    MessageRow,
    MuteRow,
    NoticeRow,
    PlayerRow,
    ReviewRow,
    TalkReceiptRow,
    TokenRow,
    WebhookRow,
)
from ..storage.store import Transaction
from .chores import Chore
from .names import FORMER_PLAYER
from .player import Player, owner_of


def depart(tx: Transaction, player: Player) -> None:
    """The part of leaving that happens at once. `player` comes from `lock_to_retire`."""
    retire(tx, player.id)
    with_guests = (PlayerRow.id == player.id) | (PlayerRow.joined_to == player.id)
    tx.execute(update(PlayerRow).where(with_guests).values(name=FORMER_PLAYER))


def retire(tx: Transaction, player_id: str) -> None:
    """Nobody can act as this player any more, or reach them, and their name is free."""
    for model in (CodeRow, WebhookRow):
        tx.execute(delete(model).where(model.player_id == player_id))
    nobody = dict.fromkeys(("email", "confirmed_key", "next_email", "away_until", "time_zone", "live_webhook"))
    # No name can have this key, so nobody can invite the row.
    gone = {"name_key": f"left:{player_id}", "left": True, "auto_accept": False, "uses_push": False}
    tx.execute(update(PlayerRow).where(PlayerRow.id == player_id).values(**nobody, **gone))


def guests_of(tx: Transaction, player_id: str) -> list[str]:
    return list(tx.execute(select(PlayerRow.id).where(PlayerRow.joined_to == player_id)).scalars())


def erase_some_of_guest(tx: Transaction, chore: Chore) -> bool:
    """For a guest who has joined a player. Their talk, reviews and mutes are that player's."""
    theirs = (TokenRow, NoticeRow, IdempotencyKeyRow)
    return any(delete_some(tx, model, model.player_id == chore.player_id) for model in theirs)


def erase_some(tx: Transaction, chore: Chore) -> bool:
    """For a player who has left. The chore is about the address that they had confirmed, if any."""
    player_id, address = chore.player_id, chore.subject
    theirs = (TokenRow, MessageRow, TalkReceiptRow, MuteRow, IdempotencyKeyRow, ReviewRow)
    if (
        any(delete_some(tx, model, model.player_id == player_id) for model in theirs)
        or delete_some(tx, MuteRow, MuteRow.muted_id == player_id)
        or _erase_some_mail(tx, player_id)
    ):
        return True
    if not address or owner_of(tx, address):
        return False
    if delete_some(tx, NoticeRow, NoticeRow.player_id.is_(None), NoticeRow.address == address):
        return True
    if any(delete_some(tx, model, model.address == address) for model in (ClubInvitationRow, ClubTokenRow)):
        return True
    tx.execute(delete(MailboxRow).where(MailboxRow.address == address))
    return False


def _erase_some_mail(tx: Transaction, player_id: str) -> bool:
    notices = delete(NoticeRow).where(some_of(NoticeRow, NoticeRow.player_id == player_id))
    if not (addresses := set(map(address_key, tx.execute(notices.returning(NoticeRow.address)).scalars()))):
        return False
    # An address that this player only claimed, or gave up, may be somebody else's.
    owned = select(PlayerRow.confirmed_key).where(PlayerRow.confirmed_key.in_(addresses))
    unowned = addresses - set(tx.execute(owned).scalars())
    tx.execute(delete(MailboxRow).where(MailboxRow.address.in_(unowned), ~MailboxRow.stopped))
    return True
