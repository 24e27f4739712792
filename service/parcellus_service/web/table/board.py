"""The data for the table's templates: one seat's view, and the story as that seat has seen it."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

import msgspec

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.cards import COLOUR, RANK, RANKS, Cards
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass, Prompt
from parcellus_engine.rules.state import GIFT_SIZE, receiver

from ...games.talk.reading import note_for
from ...games.views.game_view import GameView, prompt_view
from ...games.views.seating import RematchView, rematch_view
from ...games.views.viewer import Viewer
from ...storage.store import Transaction
from ...wording import _, npgettext
from ...wording.formats import all_of, short_moment
from ...wording.labels import level_tag
from ...wording.seats import name_or_you
from .seat_access import SeatAccess, SeatKey, StoryLine, story_lines
from .taking import Takers, takers

_MOST_LINES = 40
_RECAP_LINES = 4
_SCORING = ("parcel_taken", "bonus_paid")
# The cards on the table show these well enough without words.
_SHOWN = (
    "game_created",
    "accepted",
    "joined",
    "declined",
    "seat_offered",
    "stood_up",
    "cards_given",
    "cards_dealt",
    "game_won",
)


@dataclass(frozen=True, slots=True)
class Board:
    game: GameView
    prompt: Prompt | None
    names: list[str]
    seat_key: SeatKey
    by_link: bool
    takers: Takers
    rematch: RematchView | None
    time_zone: str | None
    # The seq that parts `earlier` from `news`, or 0.
    last_move: int
    earlier: list[StoryLine]
    news: list[StoryLine]
    recap: list[StoryLine]
    # The creator's, on an invitation.
    note: str | None

    @property
    def state(self) -> str:
        return state_of(self.game, self.rematch)

    @property
    def needs_address(self) -> bool:
        """Whether others will wait for a player whom nothing tells of their turn."""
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
        """Only colour and rank matter in play."""
        return tuple(sorted(self.game.own.hand, key=lambda card: (COLOUR[card], RANK[card])))

    @property
    def headline(self) -> str:
        game = self.game
        if game.winner is not None:
            return _("You won") if game.winner == game.own.seat else _("{name} won", name=self.names[game.winner])
        if game.status == "abandoned":
            return _("The game is off")
        if self.is_spare:
            return _("This seat is free")
        if game.status == "waiting" and game.seats[game.own.seat].declined:
            return _("You are not playing")
        if game.status == "waiting" and game.own.seat == 0 and any(seat.declined for seat in game.seats):
            return _("A seat is empty")
        if game.status == "waiting":
            return _("You are invited") if self.prompt else _("Waiting for players")
        if game.paused:
            return _("The game is paused")
        if self.prompt:
            return _("Your turn")
        return _("Waiting for {names}", names=all_of(self.names[seat] for seat in game.to_act))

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

    def name(self, seat: int) -> str:
        return name_or_you(self.names, seat, self.game.own.seat)

    def level(self, seat: int) -> str | None:
        """A house bot's, if it goes by its side and so its name does not say."""
        bot = self.game.seats[seat]
        unsaid = bot.kind == "house" and bot.name != self.names[seat]
        return level_tag(bot.name.removeprefix(PREFIX)) if bot.name and unsaid else None

    @property
    def orderable(self) -> Cards:
        """The cards that could go on this parcel, in the order in which it climbs to them."""
        if (asked := self.to_play) is None:
            return ()
        cards = (card for card in self.hand if COLOUR[card] == asked.colour)
        return tuple(sorted(cards, key=lambda card: (RANK[card] - RANK[asked.top] - 1) % len(RANKS)))

    def moment(self, when: datetime) -> str:
        return short_moment(when, self.time_zone)


def board_of(tx: Transaction, access: SeatAccess) -> Board:
    game, table, could_take = access.game, access.table, takers(tx, access)
    lines = story_lines(tx, access, max(0, game.seq - _MOST_LINES))
    # Before the deal, a yes or a no is not what a player would call a move.
    moved = game.own.last_move if game.deal else 0
    note = note_for(tx, table, access.seat) if game.status == "waiting" and game.own.turn else None
    return Board(
        game=game,
        prompt=prompt_view(table, Viewer(access.seat)),
        names=access.names,
        seat_key=access.seat_key,
        by_link=access.seat_token is not None,
        takers=could_take,
        rematch=rematch_view(tx, table),
        time_zone=could_take.holder.time_zone if could_take.holder else None,
        last_move=moved,
        earlier=[line for line in lines if line.seq <= moved],
        news=[line for line in lines if line.seq > moved],
        recap=_recap([line for line in lines if line.seq >= moved and line.type not in _SHOWN]),
        note=note.text if note else None,
    )


def state_of(game: GameView, rematch: RematchView | None) -> str:
    """Changes whenever the view does. `seq` would miss a standing order or a longer deadline."""
    # The page shows no talk, and drawing it again would disturb a choice that is half made.
    return hashlib.sha256(msgspec.json.encode((msgspec.structs.replace(game, last_message=0), rematch))).hexdigest()[
        :16
    ]


def _give_label(missing: int) -> str:
    if missing > 0:
        return npgettext("cards to give", "Choose {n} more", "Choose {n} more", missing)
    if missing < 0:
        return npgettext("cards to give", "Put back {n}", "Put back {n}", -missing)
    return _("Give three cards")


def _recap(lines: list[StoryLine]) -> list[StoryLine]:
    """The newest few. Points scored and cards received are the last to be left out."""
    weighty = sorted(lines, key=lambda line: (line.type in (*_SCORING, "cards_received"), line.seq))
    return sorted(weighty[-_RECAP_LINES:], key=lambda line: line.seq)
