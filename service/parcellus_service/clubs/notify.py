"""Telling a member of their club."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from ..notices import outbox
from ..notices.kinds import NoticeKind
from ..players.player import Player, try_hold_player
from ..players.push import subscription_ids
from ..storage.quotas import spend_quota
from ..storage.store import Transaction

# Of removals and handings on, from one player to another.
TOLD_A_DAY = 3


@dataclass(frozen=True)
class ClubNotice(NoticeKind):
    """Its letter is declared with `club_letter`."""

    # Whether it goes to someone who is in the club when it is sent, or else to someone who is not.
    to_member: ClassVar[bool] = True
    club_id: str


class NowOrganiser(ClubNotice):
    name = "club_handed_on"


class Removed(ClubNotice):
    name = "club_removed"
    to_member = False


def notify_member(tx: Transaction, player: Player, details: ClubNotice, as_of: datetime | None = None) -> None:
    """By mail, or else by push. `as_of` is as for `outbox.queue`.

    Under the club's lock. It never waits for the player, who may be leaving and waiting for that lock.
    """
    if player.mail_to and player.confirmed_key:
        # Without a player the notice needs no foreign key, and their erasure finds it by its address.
        held = try_hold_player(tx, player.id)
        address = player.mail_to if held else player.confirmed_key
        outbox.queue(tx, details, address, player.id if held else None, as_of=as_of)
    elif player.uses_push and not player.blocked and try_hold_player(tx, player.id):
        for subscription_id in subscription_ids(tx, player.id):
            outbox.queue(tx, details, subscription_id, player.id, channel="push")


def tell_member(tx: Transaction, by_id: str, player: Player, details: ClubNotice) -> None:
    """Of what another player has done to them. Past a limit it is still done, but not told."""
    if spend_quota(tx, f"club-told:{by_id}:{player.id}", TOLD_A_DAY) is None:
        notify_member(tx, player, details)
