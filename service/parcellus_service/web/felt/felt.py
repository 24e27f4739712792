"""The data for the templates that a seat's page and an onlooker's share."""

import hashlib
from dataclasses import dataclass

import msgspec

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.result import rated_placings
from parcellus_engine.rules.state import SEATS, Game

from ...games.store.card_table import CardTable
from ...games.views.game_view import GameView, SeatView, game_view
from ...games.views.score_parts import ScoreParts, score_parts
from ...games.views.viewer import Viewer
from ...seasons.results import result_of
from ...storage.store import Transaction
from ...wording import _
from ...wording.fitting import what_fits
from ...wording.formats import all_of
from ...wording.labels import level_tag
from ...wording.places import who_came_first
from ...wording.seats import name_or_you, page_name, seat_names, short_names, who_won
from .playback import Frame, frames, leaders
from .story import Story, story_of

# Characters of a name, at 320 px.
PLATE_HOLDS = 12


@dataclass(frozen=True, slots=True)
class Felt:
    game: GameView
    # None for an onlooker.
    seat: int | None
    names: list[str]
    # For plates and the prompt, where a long name would push the hand off a phone.
    short: list[str]
    story: Story
    # By seat, once a game that was dealt is over.
    score_parts: list[ScoreParts]
    # By seat, once a rated game or a season's is over.
    places: tuple[int, ...] | None
    winner: int | None

    @property
    def best_first(self) -> list[SeatView]:
        return sorted(self.game.seats, key=lambda it: (self.places[it.seat] if self.places else 0, -it.score))

    @property
    def around(self) -> list[SeatView]:
        """The seats on the left, at the bottom and on the right."""
        return [self.game.seats[((self.seat or 0) + side) % len(SEATS)] for side in (1, 0, 2)]

    @property
    def headline(self) -> str:
        """For whoever has nothing to do."""
        game = self.game
        if self.places and self.winner != game.winner:
            first = [seat for seat in SEATS if self.places[seat] == 1]
            return who_came_first(first, self.names[first[0]], self.seat)
        if game.winner is not None:
            return who_won(self.names, game.winner, self.seat, by_stand_in=game.seats[game.winner].stand_in)
        if game.status == "abandoned":
            return _("The game is off")
        if game.status == "waiting":
            return _("Waiting for players")
        if game.paused:
            return _("The game is paused")
        return _("Waiting for {names}", names=all_of(self.short[seat] for seat in game.to_act))

    @property
    def fits(self) -> str:
        deal = self.game.deal
        return what_fits(self.game.rules, deal.parcel[-1]) if deal and deal.parcel else ""

    @property
    def race(self) -> list[int]:
        """By seat, what counts towards this deal's bonus."""
        towards = {"most_cards": "cards_taken", "most_parcels": "parcels_taken", "largest_parcel": "largest_parcel"}
        return [getattr(seat, towards[self.game.rules.bonus]) for seat in self.game.seats]

    @property
    def leaders(self) -> list[int]:
        return leaders(self.race)

    @property
    def frames(self) -> list[Frame]:
        return frames([line.step for line in self.story.lines], self.game)

    def name(self, seat: int) -> str:
        return name_or_you(self.names, seat, self.seat)

    def short_name(self, seat: int) -> str:
        return name_or_you(self.short, seat, self.seat)

    def level(self, seat: int) -> str | None:
        """A house bot's, if it goes by its side and so its name does not say."""
        bot = self.game.seats[seat]
        if bot.kind != "house" or bot.name is None or page_name(bot.name) == self.names[seat]:
            return None
        return level_tag(bot.name.removeprefix(PREFIX))


def felt_of(tx: Transaction, table: CardTable, viewer: Viewer, since: int | None = None) -> Felt:
    game = game_view(table, viewer)
    names = seat_names(game.names, seen_from=viewer.seat or 0)
    short = short_names(names, PLATE_HOLDS)
    parts = score_parts(tx, table) if table.game.over and game.deal else []
    story = story_of(tx, table, viewer, names, since)
    return Felt(game, viewer.seat, names, short, story, parts, _places(table.game), shown_winner(table.game))


def shown_winner(game: Game) -> int | None:
    """Where places count, a stand-in's top score is no win."""
    if game.winner is None or (places := _places(game)) is None:
        return game.winner
    return places.index(1) if places.count(1) == 1 else None


def _places(game: Game) -> tuple[int, ...] | None:
    if rated := rated_placings(game):
        return tuple(it.place for it in rated)
    return result_of(game).places if game.season and game.over else None


def state_of(*views: object) -> str:
    """Changes whenever one of them does. `seq` would miss a standing order, a longer deadline or talk."""
    return hashlib.sha256(msgspec.json.encode(views)).hexdigest()[:16]
