"""A player, and finding one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Executable, bindparam, select

from ..addresses import address_key
from ..refusals.players import PlayerGone
from ..storage.models import PlayerRow
from ..storage.player_lookups import lock_player_row, player_row
from ..storage.rows import columns_for, from_row
from ..storage.store import Transaction
from .names import name_key

Kind = Literal["human", "bot"]


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    kind: Kind
    email: str | None
    confirmed_key: str | None
    next_email: str | None
    auto_accept: bool
    auto_pass: bool
    notify_email: bool
    away_until: datetime | None
    time_zone: str | None
    language: str
    webhook_format: str
    live_webhook: str | None
    uses_push: bool
    blocked: bool
    left: bool
    needs_name: bool

    def away_at(self, now: datetime) -> datetime | None:
        """`away_until`, unless that has passed."""
        return self.away_until if self.away_until and self.away_until > now else None

    @property
    def email_confirmed(self) -> bool:
        return self.confirmed_key is not None

    @property
    def unconfirmed_email(self) -> str | None:
        """The address that waits for its code, whether it is the player's first or is to replace one."""
        return self.next_email if self.email_confirmed else self.email

    @property
    def mail_to(self) -> str | None:
        """Where mail about this player's games goes, if anywhere."""
        return self.email if self.email_confirmed and self.notify_email and not self.blocked else None


PLAYER_COLUMNS = columns_for(Player, PlayerRow)
_BY_NAME = select(*PLAYER_COLUMNS).where(PlayerRow.name_key == bindparam("key"), ~PlayerRow.left)
_BY_ADDRESS = select(*PLAYER_COLUMNS).where(PlayerRow.confirmed_key == bindparam("key"))
_HELD_BY_NAME, _HELD_BY_ADDRESS = (it.with_for_update(read=True, key_share=True) for it in (_BY_NAME, _BY_ADDRESS))

_ID = select(PlayerRow.id).where(PlayerRow.id == bindparam("id"))
_HOLD = _ID.where(~PlayerRow.left).with_for_update(read=True, key_share=True)
_TRY_HOLD = _HOLD.with_for_update(read=True, key_share=True, skip_locked=True)
_JOINED_TO = select(PlayerRow.joined_to).where(PlayerRow.id == bindparam("id"))


def get_player(tx: Transaction, player_id: str) -> Player:
    return from_row(Player, player_row(tx, player_id))


def lock_player(tx: Transaction, player_id: str) -> Player:
    lock_player_row(tx, player_id)
    return get_player(tx, player_id)


def lock_present_player(tx: Transaction, player_id: str) -> Player:
    """Before anything that they ask for, so that none of it happens behind their leaving or joining another player."""
    if (player := lock_player(tx, player_id)).left:
        raise PlayerGone
    return player


def lock_to_retire(tx: Transaction, player_id: str) -> Player:
    """Also waits for all who hold the player, so that their work is there to be found. Lock no game after it."""
    if not tx.sqlite:
        tx.execute(_ID.with_for_update(), {"id": player_id})
    return lock_present_player(tx, player_id)


def hold_player(tx: Transaction, player_id: str) -> bool:
    """Before giving a player a seat or storing anything about them. False if they have gone.

    They cannot then go until this transaction ends. It is the lock that a foreign key takes anyway, only sooner, so it
    may be taken at any point, and holders do not wait for each other or for `lock_player`.
    """
    return tx.execute(_HOLD, {"id": player_id}).first() is not None


def try_hold_player(tx: Transaction, player_id: str) -> bool:
    """Like `hold_player`, but False at once where that would wait."""
    return tx.execute(_TRY_HOLD, {"id": player_id}).first() is not None


def joined_to(tx: Transaction, player_id: str | None) -> str | None:
    """The player to whom this guest brought their games, if they did."""
    return tx.execute(_JOINED_TO, {"id": player_id}).scalar() if player_id else None


def player_named(tx: Transaction, name: str, *, hold: bool = False) -> Player | None:
    """With `hold`, as by `hold_player`."""
    return _find(tx, _HELD_BY_NAME if hold else _BY_NAME, name_key(name))


def owner_of(tx: Transaction, address: str, *, hold: bool = False) -> Player | None:
    """The player who has confirmed this address. With `hold`, as by `hold_player`."""
    return _find(tx, _HELD_BY_ADDRESS if hold else _BY_ADDRESS, address_key(address))


def _find(tx: Transaction, query: Executable, key: str) -> Player | None:
    row = tx.execute(query, {"key": key}).mappings().first()
    return from_row(Player, row) if row else None
