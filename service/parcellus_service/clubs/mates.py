"""What the pages say of a player's club-mates."""

from sqlalchemy import exists, select

from ..storage.models import ClubMemberRow, MailboxRow, PlayerRow, PushSubscriptionRow
from ..storage.store import Transaction


def club_mates(tx: Transaction, player_id: str, most: int) -> list[str]:
    """Names from all the player's clubs, in the order of the alphabet."""
    clubs = select(ClubMemberRow.club_id).where(ClubMemberRow.player_id == player_id)
    members = select(ClubMemberRow.player_id).where(ClubMemberRow.club_id.in_(clubs.correlate(None)))
    mates = select(PlayerRow.name).where(PlayerRow.id.in_(members), PlayerRow.id != player_id)
    present = mates.where(~PlayerRow.left, ~PlayerRow.blocked)
    return list(tx.execute(present.order_by(PlayerRow.name_key).limit(most)).scalars())


def without_notice(tx: Transaction, club_id: str) -> set[str]:
    """For the organiser: the people whom no mail, push or webhook tells of a turn. It does not say why not."""
    refused = exists().where(MailboxRow.address == PlayerRow.confirmed_key, MailboxRow.stopped | MailboxRow.bounced)
    no_mail = PlayerRow.confirmed_key.is_(None) | ~PlayerRow.notify_email | refused
    no_push = ~exists().where(PushSubscriptionRow.player_id == PlayerRow.id)
    people = select(PlayerRow.name).join_from(ClubMemberRow, PlayerRow).where(ClubMemberRow.club_id == club_id)
    unreached = people.where(PlayerRow.kind == "human", no_mail, no_push, PlayerRow.live_webhook.is_(None))
    return set(tx.execute(unreached).scalars())
