"""The whole log behind a guess: one seat's events, with cards put in wherever they were hidden."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any, get_args

from ..rules import events as ev
from ..rules.state import Game, Seat
from .history import Events
from .layouts import Layout, Told, guess_layout

_KINDS: dict[str, Any] = {kind.type: kind for kind in get_args(ev.Event)}


@dataclass(frozen=True)
class GuessedLog:
    """`layout` is that of the last deal. Earlier deals are guessed from `seed`, when the log is first read."""

    told: Sequence[Told]
    me: int
    game: Game
    layout: Layout
    seed: int

    def __call__(self) -> Events:
        return self._events

    @cached_property
    def _events(self) -> Events:
        rng = Random(self.seed)
        starts = [at for at, event in enumerate(self.told) if event["type"] == "cards_dealt"]
        events = list(self._seating(self.told[: starts[0]]))
        for start, end in pairwise([*starts, len(self.told)]):
            deal = self.told[start:end]
            layout = self.layout if start == starts[-1] else guess_layout(deal, self.me, rng)
            events += [_with_cards(event, layout) for event in deal]
        return tuple(events)

    def _seating(self, told: Sequence[Told]) -> Iterator[ev.Event]:
        """Events do not say who sat down, so each seat is taken to be for whoever has it now."""
        game = self.game
        seats = tuple(Seat(seat.player, seat.house, accepted=True) for seat in game.seats)
        yield ev.GameCreated(game.rules, game.turn_seconds, seats, game.first_dealer, game.setup, game.on_decline)
        for event in told[1:]:
            seat = event["seat"]
            match event["type"]:
                case "declined":
                    yield ev.Declined(seat, reopens=True)
                case "joined":
                    yield ev.Joined(seat, seats[seat].player, seats[seat].house)
                case "seat_offered" | "stood_up" as kind:
                    yield _KINDS[kind](seat, Seat(seats[seat].player))
                case kind:
                    yield _KINDS[kind](seat)


def _with_cards(event: Told, layout: Layout) -> ev.Event:
    match event["type"]:
        case "cards_dealt":
            return ev.CardsDealt(event["number"], event["dealer"], event["gives_to"], layout.dealt, layout.reserve)
        case "cards_given":
            return ev.CardsGiven(event["seat"], layout.gifts[event["seat"]])
        case "cards_received":
            return ev.CardsReceived(layout.received)
        case "bonus_paid":
            return ev.BonusPaid(tuple(event["bonus"]))
    # The others hide nothing, and are told under the names of their own fields.
    kind = _KINDS[event["type"]]
    values = (event[name] for name in kind.__match_args__)
    made: ev.Event = kind(*(tuple(value) if isinstance(value, list) else value for value in values))
    return made
