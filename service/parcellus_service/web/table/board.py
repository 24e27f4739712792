"""The data for the table's templates: the felt as one seat sees it, and what that seat may do."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from parcellus_engine.rules.cards import COLOUR, RANK, RANKS, Card, Cards
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass, Prompt
from parcellus_engine.rules.state import GIFT_SIZE, receiver

from ...games.play.hints import gives_hints
from ...games.store.card_table import CardTable
from ...games.store.listing import games_to_move_in
from ...games.store.restore_marks import restored_since
from ...games.talk.reading import note_for
from ...games.views.game_view import GameView, prompt_view
from ...games.views.seating import RematchView, rematch_view
from ...games.views.viewer import Viewer
from ...seasons.own_part import Fixture, fixture_of
from ...storage.store import Transaction
from ...wording import _, npgettext
from ...wording.fitting import Misfit, misfit, what_is_lacking, what_to_play
from ...wording.formats import short_moment
from ...wording.season_news import points_text
from ..felt.felt import Felt, felt_of, state_of
from ..felt.playback import by_colour
from ..season_label import SeasonLabel, season_label
from .seat_access import SeatAccess, SeatKey
from .taking import Takers, takers
from .talk_panel import TalkPanel, talk_panel
from .tips import tip_for


@dataclass(frozen=True, slots=True)
class Beside:
    """What the page shows that is not in the game's view, and can change without a move."""

    rematch: RematchView | None
    talk: TalkPanel | None
    # Only for a player who is logged in, since a mail's link opens no other game.
    another_game_waits: bool
    # Since the seat's last move. A player with no address hears of it nowhere else.
    restored: bool


@dataclass(frozen=True, slots=True)
class Board:
    felt: Felt
    beside: Beside
    prompt: Prompt | None
    seat_key: SeatKey
    by_link: bool
    takers: Takers
    time_zone: str | None
    # The creator's, on an invitation.
    note: str | None
    # Shown unasked in a first game. A hint is the master's, and is asked for.
    tip: str | None
    gives_hints: bool
    season: SeasonLabel | None
    # Once a season's game is over.
    fixture: Fixture | None
    # For each seat whose absence outlasts what this game allows: for how much longer its clock can be held.
    short_holds: dict[int, timedelta]

    @property
    def game(self) -> GameView:
        return self.felt.game

    @property
    def names(self) -> list[str]:
        return self.felt.names

    @property
    def state(self) -> str:
        return state_of(self.game, self.beside)

    @property
    def season_points(self) -> str | None:
        return None if self.fixture is None or self.fixture.points is None else points_text(self.fixture.points)

    @property
    def needs_address(self) -> bool:
        """Whether others will wait for a player whom no mail tells of their turn."""
        game, player = self.game, self.takers.holder
        mine = game.seats[game.own.seat]
        playing = game.status in ("waiting", "playing") and mine.accepted and not mine.resigned
        with_others = any(seat.kind != "house" for seat in game.seats if seat is not mine)
        return playing and with_others and player is not None and not player.email_confirmed

    @property
    def is_spare(self) -> bool:
        """An invitation to someone who has another seat here. Whoever reads it, the seat is not theirs yet."""
        return (
            self.game.status == "waiting" and self.takers.doubled and not self.game.seats[self.game.own.seat].accepted
        )

    @property
    def hand(self) -> Cards:
        return by_colour(self.game.own.hand)

    @property
    def headline(self) -> str:
        game = self.game
        if self.is_spare:
            return _("This seat is free")
        if game.status == "waiting" and game.seats[game.own.seat].declined:
            return _("You are not playing")
        if game.status == "waiting" and game.own.seat == 0 and any(seat.declined for seat in game.seats):
            return _("A seat is empty")
        if self.prompt:
            return _("You are invited") if game.status == "waiting" else _("Your turn")
        return self.felt.headline

    @property
    def to_give(self) -> GiveThree | None:
        return self.prompt if isinstance(self.prompt, GiveThree) else None

    @property
    def to_play(self) -> PlayOrPass | None:
        return self.prompt if isinstance(self.prompt, PlayOrPass) else None

    @property
    def gave_to(self) -> int | None:
        """Once the cards are given, there is no prompt to say it."""
        return receiver(self.game.own.seat, self.game.deal.gives_to) if self.game.deal else None

    @property
    def give_labels(self) -> list[str]:
        """For the script: what the button says, by the number of cards that are ticked."""
        return [_give_label(GIFT_SIZE - ticked) for ticked in range(len(self.hand) + 1)]

    @property
    def orderable(self) -> Cards:
        """The cards that could go on this parcel, in the order in which it climbs to them."""
        if (asked := self.to_play) is None:
            return ()
        cards = (card for card in self.hand if COLOUR[card] == asked.colour)
        return tuple(sorted(cards, key=lambda card: (RANK[card] - RANK[asked.top] - 1) % len(RANKS)))

    @property
    def order_cards(self) -> Cards:
        """Those of the standing order that could go on this parcel."""
        parcel = self.game.deal.parcel if self.game.deal else ()
        return tuple(card for card in self.game.own.order or () if parcel and COLOUR[card] == COLOUR[parcel[-1]])

    @property
    def missed_a_turn(self) -> bool:
        """Since the player's last move. One who has lost their seat by it is told that instead."""
        me = self.game.own.seat
        missed = any(it.step.type == "timed_out" and it.step.facts["seat"] == me for it in self.felt.story.news)
        return missed and not self.game.seats[me].stand_in

    @property
    def last_card_cannot_take(self) -> bool:
        """Whether playing would leave the seat with no turn in which to pass, while another still has one."""
        game, asked = self.game, self.to_play
        others_hold = any(seat.cards_held for seat in game.seats if seat.seat != game.own.seat)
        last_fits = asked is not None and bool(asked.fits) and len(game.own.hand) == 1
        return last_fits and others_hold and game.rules.empty_hand == "leaves"

    def what_to_do(self, asked: PlayOrPass) -> str:
        return (what_to_play if asked.fits else what_is_lacking)(self.game.rules, asked.top)

    def why_dim(self, asked: PlayOrPass, card: Card) -> Misfit:
        return misfit(self.game.rules, asked.top, card)

    def moment(self, when: datetime) -> str:
        return short_moment(when, self.time_zone)


def board_of(tx: Transaction, access: SeatAccess, since: int | None = None) -> Board:
    game, table, could_take = access.game, access.table, takers(tx, access)
    viewer, player_id = Viewer(access.seat), game.seats[access.seat].player
    note = note_for(tx, table, access.seat) if game.status == "waiting" and game.own.turn else None
    return Board(
        felt=felt_of(tx, table, viewer, since),
        beside=_beside(tx, access),
        prompt=(prompt := prompt_view(table, viewer)),
        seat_key=access.seat_key,
        by_link=access.seat_token is not None,
        takers=could_take,
        time_zone=could_take.holder.time_zone if could_take.holder else None,
        note=note.text if note else None,
        tip=tip_for(tx, game, prompt),
        gives_hints=gives_hints(table.game, access.seat),
        season=season_label(tx, game.season, player_id) if game.season else None,
        fixture=fixture_of(tx, table, access.seat) if table.game.over else None,
        short_holds=_short_holds(table, game),
    )


def state_at(tx: Transaction, access: SeatAccess) -> str:
    """`Board.state`, for much less work than a board."""
    return state_of(access.game, _beside(tx, access))


def _beside(tx: Transaction, access: SeatAccess) -> Beside:
    player_id = access.seat_key.player_id
    waiting = games_to_move_in(tx, player_id, 1) if player_id and not access.game.own.turn else []
    table = access.table
    restored = not table.game.over and restored_since(table.restore_marks, table.chairs[access.seat].last_move)
    return Beside(rematch_view(tx, table), talk_panel(tx, access), bool(waiting), restored)


def _short_holds(table: CardTable, game: GameView) -> dict[int, timedelta]:
    ends = ((seat, table.held_until(seat.seat) or table.as_of) for seat in game.seats)
    return {seat.seat: end - table.as_of for seat, end in ends if seat.away_until and end < seat.away_until}


def _give_label(missing: int) -> str:
    if missing > 0:
        return npgettext("cards to give", "Choose {n} more", "Choose {n} more", missing)
    if missing < 0:
        return npgettext("cards to give", "Put back {n}", "Put back {n}", -missing)
    return _("Give three cards")
