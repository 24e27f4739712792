"""Making a notice into a push at the moment of sending, or finding that it has lost its point."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from sqlalchemy import select

from ..clubs.notify import ClubNotice
from ..games.notify import InvitationEnded, SeatNotice
from ..games.store.card_table import load_table
from ..games.views.game_view import game_view
from ..games.views.viewer import Viewer
from ..notices.claims import Notice
from ..notices.posting import Post
from ..players.player import Player
from ..players.push_targets import Target
from ..seasons.news import SeasonNotice
from ..seasons.own_part import fixture_of
from ..storage.models import NoticeRow
from ..storage.push_key import push_key
from ..storage.store import Transaction
from . import messages, protocol
from .club_news import about_club
from .messages import Notification

# How long the push service keeps it for a browser that is off: until the deadline, within these bounds.
_SHORTEST_KEPT, _LONGEST_KEPT = timedelta(minutes=1), timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Push:
    notification: Notification
    # From the site's root, which the service worker knows even if the host has not set PARCELLUS_PUBLIC_URL.
    path: str = ""
    # To someone who has not sat down, or of a club, so another can bring it about at will.
    unasked: bool = True
    is_turn: bool = False
    deadline: datetime | None = None


def compose(tx: Transaction, notice: Notice, player: Player) -> Push | None:
    details = notice.details
    if isinstance(details, ClubNotice):
        news = None if player.blocked else about_club(tx, details, player.id)
        return Push(*news) if news else None
    if player.blocked or _is_overtaken(tx, notice):
        return None
    game_id, seat = notice.place
    table = load_table(tx, game_id)
    if isinstance(details, InvitationEnded):
        return Push(messages.invitation_withdrawn()) if table.find_seat(player.id) is None else None
    assert isinstance(details, SeatNotice)
    if table.find_seat(player.id) != seat or details.is_stale(table.game, seat, notice.turn):
        return None
    game = game_view(table, Viewer(seat))
    turn = game.own.turn if details.of_turn else None
    return Push(
        messages.about_game(details, game, player.time_zone, fixture_of(tx, table, seat)),
        path=f"games/{game_id}",
        unasked=not game.seats[seat].accepted,
        is_turn=turn is not None and game.status == "playing",
        deadline=turn.deadline if turn else None,
    )


def as_request(tx: Transaction, notice: Notice, push: Push, target: Target) -> Post:
    """The topic replaces the last push of a game, club or season at the push service, and the tag on the screen."""
    tag = _tag(notice)
    left = push.deadline - tx.now if push.deadline else _LONGEST_KEPT
    return protocol.push_request(
        target,
        msgspec.json.encode({**push.notification._asdict(), "tag": tag, "path": push.path}),
        authorization=protocol.vapid(push_key(tx), target.endpoint, tx.settings, tx.now),
        topic=protocol.topic_for(notice.address, tag),
        keep_for=min(max(left, _SHORTEST_KEPT), _LONGEST_KEPT),
        urgent=push.is_turn,
    )


def _tag(notice: Notice) -> str:
    match notice.details:
        case SeasonNotice(season_id=season_id):
            return f"season:{season_id}"
        case ClubNotice(club_id=club_id):
            return f"club:{club_id}"
    return notice.place[0]


def _is_overtaken(tx: Transaction, notice: Notice) -> bool:
    """One that goes out late must not replace later news of its game."""
    later = select(NoticeRow.id).filter_by(
        player_id=notice.player_id, channel="push", address=notice.address, game_id=notice.game_id
    )
    due = (NoticeRow.created_at > notice.created_at, NoticeRow.created_at <= tx.now, NoticeRow.state != "dropped")
    return tx.execute(later.where(*due).limit(1)).first() is not None
