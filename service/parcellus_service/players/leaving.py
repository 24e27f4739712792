"""Erasing a player. The row stays, with nothing personal in it, so that the others' games remain whole."""

from sqlalchemy import delete, func, select, update

from ..storage.models import (
    CodeRow,
    GameRow,
    IdempotencyKeyRow,
    MailboxRow,
    MessageRow,
    MuteRow,
    NoticeRow,
    PlayerRow,
    SeatRow,
    SeatTokenRow,
    TalkReceiptRow,
    TokenRow,
    WebhookRow,
)
from ..storage.store import Transaction
from .names import FORMER_PLAYER
from .player import Player

_NOBODY_INVITED = dict.fromkeys(("invited", "invited_as", "player_id"))


def erase(tx: Transaction, player: Player) -> None:
    # First, since games are locked before seats and notices.
    tx.execute(update(GameRow).where(GameRow.title_by == player.id).values(title=None, title_by=None))
    mailed = select(func.lower(NoticeRow.address)).where(NoticeRow.player_id == player.id)
    addresses = {*tx.execute(mailed).scalars(), *filter(None, [player.confirmed_key])}
    # An address that this player only claimed, or gave up, may be somebody else's.
    others = select(PlayerRow.confirmed_key).where(PlayerRow.confirmed_key.in_(addresses), PlayerRow.id != player.id)
    addresses -= set(tx.execute(others).scalars())
    owned = MailboxRow.address == player.confirmed_key
    tx.execute(delete(MailboxRow).where(MailboxRow.address.in_(addresses), owned | ~MailboxRow.stopped))
    if address := player.confirmed_key:
        tx.execute(delete(SeatTokenRow).where(SeatTokenRow.address == address))
        tx.execute(delete(NoticeRow).where(NoticeRow.player_id.is_(None), NoticeRow.address == address))
        tx.execute(update(SeatRow).where(SeatRow.invited == address).values(**_NOBODY_INVITED))
    tx.execute(
        update(SeatRow).where(SeatRow.player_id == player.id, SeatRow.invited_as.is_not(None)).values(invited_as=None)
    )
    _erase_talk(tx, player.id)
    retire(tx, player.id)
    with_guests = (PlayerRow.id == player.id) | (PlayerRow.joined_to == player.id)
    tx.execute(update(PlayerRow).where(with_guests).values(name=FORMER_PLAYER))


def retire(tx: Transaction, player_id: str) -> None:
    """Nobody can act as this player any more, or reach them, and their name is free."""
    for model in (TokenRow, CodeRow, NoticeRow, IdempotencyKeyRow, WebhookRow):
        tx.execute(delete(model).where(model.player_id == player_id))
    nobody = dict.fromkeys(("email", "confirmed_key", "next_email", "away_until", "time_zone", "live_webhook"))
    # No name can have this key, so nobody can invite the row.
    gone = {"name_key": f"left:{player_id}", "left": True, "auto_accept": False}
    tx.execute(update(PlayerRow).where(PlayerRow.id == player_id).values(**nobody, **gone))


def _erase_talk(tx: Transaction, player_id: str) -> None:
    for model in (MessageRow, TalkReceiptRow, MuteRow):
        tx.execute(delete(model).where(model.player_id == player_id))
    tx.execute(delete(MuteRow).where(MuteRow.muted_id == player_id))
