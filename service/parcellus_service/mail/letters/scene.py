"""All that a game's letter may draw on, gathered at the moment of sending."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from parcellus_engine.rules.prompt import Prompt

from ...addresses import reply_address
from ...games.clocks.extensions import note_deadline_mailed
from ...games.seat_tokens import link_for, token_for
from ...games.store.card_table import CardTable
from ...games.talk.mailing import unmailed_talk
from ...games.talk.messages import Message, has_strangers
from ...games.views.game_view import GameView, game_view, prompt_view
from ...games.views.viewer import Viewer
from ...players.player import Player, owner_of
from ...seasons.own_part import Fixture, fixture_of, part_in
from ...storage.models import SeatRow
from ...storage.store import Transaction
from ...wording import _
from ...wording.formats import all_of, short_moment
from ...wording.seats import labelled_names
from ..replies.talk_receipts import TalkReceipt, waiting_receipts
from .news import news_for


@dataclass(frozen=True, slots=True)
class Scene:
    game: GameView
    prompt: Prompt | None
    names: tuple[str, ...]
    news: tuple[str, ...]
    talk: tuple[Message, ...]
    receipts: tuple[TalkReceipt, ...]
    strangers: bool
    # The reader is invited by address, and has another seat here too.
    doubled: bool
    # None for someone who is invited and has no player yet.
    player: Player | None
    url: str
    token: str | None
    link: str | None
    # None when a reply would not be read, so that the letter does not ask for one.
    reply_to: str | None
    now: datetime
    fixture: Fixture | None
    # The game's season has a round to come, in which the reader is to be seated.
    plays_on: bool
    # For how much longer absences can hold the reader's clock here. None if there is no limit.
    holdable: timedelta | None
    # A season has seated them, and they have never moved or answered an invitation.
    new_to_the_game: bool

    @property
    def can_talk(self) -> bool:
        """Whether the reader is seated, with another player to talk to."""
        mine = self.game.seats[self.game.own.seat]
        return mine.accepted and any(seat.kind in ("human", "bot") for seat in self.game.seats if seat is not mine)

    @property
    def has_places(self) -> bool:
        """Whether places count here, and not just who won."""
        return self.game.rated or self.game.season is not None

    def moment(self, when: datetime) -> str:
        return short_moment(when, self.player.time_zone if self.player else None)


def scene_for(
    tx: Transaction, table: CardTable, seat: int, address: str, turn: int | None, question: str | None = None
) -> Scene:
    """A reply to its letter can move in `turn`, and answer `question`."""
    viewer, chair = Viewer(seat), table.chairs[seat]
    game = game_view(table, viewer)
    names = tuple(labelled_names(game.names))
    # An address that a player has only claimed gets no token, or its real owner could be drawn into that account.
    token = token_for(tx, table.id, seat, turn, address, question=question) if chair.replies_from else None
    owner = None if chair.player else owner_of(tx, address)
    note_deadline_mailed(tx, table, seat)
    fixture = fixture_of(tx, table, seat)
    return Scene(
        game=game,
        prompt=prompt_view(table, viewer),
        names=names,
        news=tuple(news_for(tx, table, game, names)),
        talk=tuple(unmailed_talk(tx, table, seat)),
        receipts=tuple(waiting_receipts(tx, chair.player.id, table.id) if chair.player else ()),
        strangers=has_strangers(tx, table),
        doubled=owner is not None and table.find_seat(owner.id) not in (None, seat),
        player=chair.player,
        url=tx.settings.public_url,
        token=token,
        link=link_for(tx, table.id, seat, address) if token else None,
        reply_to=reply_address(tx.settings.mail_address, token) if token and tx.settings.takes_replies else None,
        now=tx.now,
        fixture=fixture,
        plays_on=bool(fixture and chair.player and _plays_on(tx, fixture, chair.player)),
        holdable=None if game.seats[seat].absence_left is None else chair.allowance.released(tx.now).left,
        new_to_the_game=bool(game.season and chair.player and not chair.last_move and not _has_moved(tx, chair.player)),
    )


def _plays_on(tx: Transaction, fixture: Fixture, player: Player) -> bool:
    return fixture.season.next_round_by is not None and part_in(tx, fixture.season, player.id) == "playing"


def _has_moved(tx: Transaction, player: Player) -> bool:
    moved = select(SeatRow.seat).where(SeatRow.player_id == player.id, SeatRow.last_move > 0)
    return tx.execute(moved.limit(1)).first() is not None


def game_name(game: GameView) -> str:
    """Its title, or else who plays it."""
    return _("“{title}”", title=game.title) if game.title else company(game)


def company(game: GameView) -> str:
    names = labelled_names(game.names)
    others = all_of(
        names[seat.seat] for seat in game.seats if seat.known_as and not seat.declined and seat.seat != game.own.seat
    )
    if game.practice:
        return _("Practice game with {others}", others=others) if others else _("Your practice game")
    if game.rated:
        return _("Rated game with {others}", others=others) if others else _("Your rated game")
    return _("Game with {others}", others=others) if others else _("Your game")
