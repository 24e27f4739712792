"""The data for the table's templates: one seat's view, and the story as that seat has seen it."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

import msgspec

from parcellus_engine.rules.cards import COLOUR, RANK, RANKS, Cards
from parcellus_engine.rules.prompt import PlayOrPass, Prompt

from ...games.setup.accepting import holder_of
from ...games.views.game_view import GameView, prompt_view
from ...games.views.viewer import Viewer
from ...storage.store import Transaction
from ...wording.formats import short_moment
from .seat_access import SeatAccess, SeatKey, StoryLine, story_lines

_MOST_LINES = 40
_RECAP_LINES = 4
_SCORING = ("parcel_taken", "bonus_paid")
# The cards on the table show these well enough without words.
_SHOWN = ("game_created", "accepted", "joined", "cards_given", "cards_dealt", "game_won")


@dataclass(frozen=True, slots=True)
class Board:
    game: GameView
    prompt: Prompt | None
    names: list[str]
    seat_key: SeatKey
    by_link: bool
    newcomer: bool
    time_zone: str | None
    earlier: list[StoryLine]
    news: list[StoryLine]
    recap: list[StoryLine]

    @property
    def state(self) -> str:
        return state_of(self.game)

    @property
    def hand(self) -> Cards:
        """Only colour and rank matter in play."""
        return tuple(sorted(self.game.own.hand, key=lambda card: (COLOUR[card], RANK[card])))

    @property
    def fits(self) -> Cards:
        return self.prompt.fits if isinstance(self.prompt, PlayOrPass) else ()

    @property
    def orderable(self) -> Cards:
        """The cards that could go on this parcel, in the order in which it climbs to them."""
        if not (self.game.deal and self.game.deal.parcel):
            return ()
        top = self.game.deal.parcel[-1]
        cards = (card for card in self.hand if COLOUR[card] == COLOUR[top])
        return tuple(sorted(cards, key=lambda card: (RANK[card] - RANK[top] - 1) % len(RANKS)))

    def moment(self, when: datetime) -> str:
        return short_moment(when, self.time_zone)


def board_of(tx: Transaction, access: SeatAccess) -> Board:
    game, table, seat_token = access.game, access.table, access.seat_token
    player = holder_of(tx, table, seat_token) if seat_token else table.chairs[access.seat].player
    lines, moved = story_lines(tx, access, max(0, game.seq - _MOST_LINES)), game.own.last_move
    return Board(
        game=game,
        prompt=prompt_view(table, Viewer(access.seat)),
        names=access.names,
        seat_key=access.seat_key,
        by_link=seat_token is not None,
        newcomer=player is None,
        time_zone=player.time_zone if player else None,
        earlier=[line for line in lines if line.seq <= moved],
        news=[line for line in lines if line.seq > moved],
        recap=_recap([line for line in lines if line.seq >= moved and line.type not in _SHOWN]),
    )


def state_of(game: GameView) -> str:
    """Changes whenever the view does. `seq` would miss a standing order or a longer deadline."""
    return hashlib.sha256(msgspec.json.encode(game)).hexdigest()[:16]


def _recap(lines: list[StoryLine]) -> list[StoryLine]:
    """The newest few. Points scored and cards received are the last to be left out."""
    weighty = sorted(lines, key=lambda line: (line.type in (*_SCORING, "cards_received"), line.seq))
    return sorted(weighty[-_RECAP_LINES:], key=lambda line: line.seq)
