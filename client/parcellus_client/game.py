"""A game as one seat sees it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar

from parcellus_client.answer import Answer, Json, each
from parcellus_client.cards import low_to_high
from parcellus_client.leaderboard import RatingChange


@dataclass(frozen=True, kw_only=True)
class Action(Answer):
    """One answer to a turn. Take it from `Turn.actions`, or build it with a method of `Turn`."""

    type: str
    turn: str | None = None
    card: str | None = None
    cards: tuple[str, ...] | None = None
    then: tuple[str, ...] | None = None
    take: bool = False

    _readers: ClassVar = {"cards": tuple, "then": tuple}

    def to_json(self) -> dict[str, Any]:
        cards = None if self.cards is None else list(self.cards)
        then = None if self.then is None else list(self.then)
        known = {"type": self.type, "turn": self.turn, "card": self.card, "cards": cards, "then": then}
        given = {**self.raw, **known, "take": self.take or None}
        return {name: value for name, value in given.items() if value is not None}

    def with_auto(self, hand: Iterable[str]) -> "Action":
        """This play or pass, with an order that takes the parcel when it can and else plays the lowest fit."""
        played = self.card and self.card.upper()
        return replace(self, then=low_to_high(card for card in hand if card != played), take=True)


@dataclass(frozen=True, kw_only=True)
class Turn(Answer):
    """A decision that the game waits for. `actions` lists every legal answer."""

    id: str
    actions: tuple[Action, ...]
    deadline: datetime | None = None
    pass_takes: bool = False

    _readers: ClassVar = {"actions": each(Action), "deadline": datetime.fromisoformat}

    @property
    def playable(self) -> tuple[str, ...]:
        """The cards that fit."""
        return tuple(action.card for action in self.actions if action.card)

    def offers(self, action_type: str) -> bool:
        return any(action.type == action_type for action in self.actions)

    def give(self, cards: Iterable[str]) -> Action:
        return Action(type="give", turn=self.id, cards=tuple(cards))

    def play(self, card: str, then: Iterable[str] | None = None, *, take: bool = False) -> Action:
        """`then` is a standing order: at my later turns in this parcel, play the first of these that fits, or pass.

        With `take`, the order passes whenever that takes the parcel.
        """
        return Action(type="play", turn=self.id, card=card, then=_order(then), take=take)

    def pass_(self, then: Iterable[str] | None = None, *, take: bool = False) -> Action:
        """`then=[]` goes on passing until the parcel is taken."""
        return Action(type="pass", turn=self.id, then=_order(then), take=take)

    def accept(self) -> Action:
        return Action(type="accept", turn=self.id)

    def decline(self) -> Action:
        return Action(type="decline", turn=self.id)


def _order(cards: Iterable[str] | None) -> tuple[str, ...] | None:
    if isinstance(cards, str):
        return (cards,)
    return None if cards is None else tuple(cards)


@dataclass(frozen=True, kw_only=True)
class Invitation(Answer):
    """For the creator only. `to` is as it was typed, and `state` is `sent`, `undelivered` or `declined`.

    One that is `limited` was past a daily limit, and brought no mail, push or webhook.
    """

    to: str
    state: str
    limited: bool = False


@dataclass(frozen=True, kw_only=True)
class Seat(Answer):
    """What everyone knows of a seat. `score` is the running total; the counts are for this deal."""

    seat: int
    name: str | None
    kind: str | None
    score: int
    cards_held: int
    cards_taken: int
    parcels_taken: int
    largest_parcel: int
    accepted: bool = True
    stand_in: bool = False
    resigned: bool = False
    open: bool = False
    away_until: datetime | None = None
    deadline: datetime | None = None
    player: str | None = None
    by_link: bool = False
    declined: bool = False
    invitation: Invitation | None = None
    # Seconds for which absences may still hold its clocks, beyond any present hold. None if there is no limit.
    absence_left: int | None = None
    rating_change: RatingChange | None = None

    _readers: ClassVar = {
        "away_until": datetime.fromisoformat,
        "deadline": datetime.fromisoformat,
        "invitation": Invitation.from_json,
        "rating_change": RatingChange.from_json,
    }


@dataclass(frozen=True, kw_only=True)
class Deal(Answer):
    """The open part of the current deal. `parcel` ends with the top card."""

    number: int
    dealer: int
    phase: str
    reserve: int
    parcel: tuple[str, ...]
    worth: int
    top_by: int | None
    passed: tuple[int, ...]
    gives_to: str
    seen: tuple[str, ...]

    _readers: ClassVar = {"parcel": tuple, "passed": tuple, "seen": tuple}


@dataclass(frozen=True, kw_only=True)
class You(Answer):
    """What only my seat knows. `last_move` is the `seq` of the last action that I chose myself."""

    seat: int
    hand: tuple[str, ...]
    gave: tuple[str, ...]
    received: tuple[str, ...]
    turn: Turn | None
    last_move: int = 0
    order: tuple[str, ...] | None = None
    order_takes: bool = False

    _readers: ClassVar = {"hand": tuple, "gave": tuple, "received": tuple, "order": tuple, "turn": Turn.from_json}


@dataclass(frozen=True, kw_only=True)
class Game(Answer):
    """A game after `seq` events. `you` is None only for someone with no seat in it."""

    id: str
    status: str
    seq: int
    practice: bool
    turn_seconds: int | None
    rules: Json = field(hash=False)
    seats: tuple[Seat, ...]
    deal: Deal | None
    to_act: tuple[int, ...]
    winner: int | None
    you: You | None
    created_at: datetime | None = None
    paused: bool = False
    rematch: str | None = None
    title: str | None = None
    last_message: int = 0
    finished_at: datetime | None = None
    on_decline: str = "abandon"
    rated: bool = False
    season: str | None = None
    waits_until: datetime | None = None
    invite_url: str | None = field(default=None, repr=False)
    rematch_of: str | None = None
    shared: bool = False
    watch_url: str | None = field(default=None, repr=False)

    _readers: ClassVar = {
        "seats": each(Seat),
        "deal": Deal.from_json,
        "to_act": tuple,
        "you": You.from_json,
        "created_at": datetime.fromisoformat,
        "finished_at": datetime.fromisoformat,
        "waits_until": datetime.fromisoformat,
    }

    @property
    def turn(self) -> Turn | None:
        """My turn, if the game waits for me."""
        return self.you.turn if self.you else None

    @cached_property
    def events(self) -> tuple[Json, ...]:
        """The API's events from 1 to `seq`, as my seat may see them. They are fetched when this is first read."""
        if "_fetch_events" not in vars(self):
            raise LookupError("Only a game that the kit shows to a bot has events. Use client.events(game.id).")
        return tuple(vars(self)["_fetch_events"]())

    def with_events(self, fetch: Callable[[], Iterable[Json]]) -> "Game":
        """The same game, whose `events` come from `fetch`."""
        game = replace(self)
        # Not a field, so that a game still compares, prints and converts as plain data.
        vars(game)["_fetch_events"] = fetch
        return game

    def __getstate__(self) -> dict[str, Any]:
        """A copy keeps the events that have been read, but not the connection that would fetch them."""
        return {name: value for name, value in vars(self).items() if name != "_fetch_events"}

    def auto(self, action: Action) -> Action:
        """That play or pass, with the order `auto` for the rest of the parcel."""
        return action.with_auto(self.you.hand if self.you else ())

    @property
    def my_seat(self) -> Seat | None:
        return self.seats[self.you.seat] if self.you else None

    @property
    def stood_in_for(self) -> bool:
        """The game goes on, and the stand-in has my seat."""
        return not self.is_over and self.my_seat is not None and self.my_seat.stand_in

    @property
    def can_return(self) -> bool:
        return self.stood_in_for and self.my_seat is not None and not self.my_seat.resigned

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def can_sit_again(self) -> bool:
        """I declined my seat or stood up, and it has gone to nobody else. `join` takes it back."""
        return self.status == "waiting" and self.my_seat is not None and self.my_seat.declined

    @property
    def shelf(self) -> str:
        """`running`, `stalled` until I come back or fill a seat, `played`, or `unplayed` by me."""
        if self.is_over:
            return "played" if self.deal else "unplayed"
        if self.can_sit_again:
            return "unplayed"
        to_fill = self.you is not None and self.you.seat == 0 and any(seat.declined for seat in self.seats)
        return "stalled" if to_fill or (self.paused and self.can_return) else "running"
