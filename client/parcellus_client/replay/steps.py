"""A record played again on a simulation, so that any position in it can be shown, or put to a bot."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from parcellus_client import engine
from parcellus_client.answer import Json
from parcellus_client.game import Action, Game
from parcellus_client.kit.simulated import game_of
from parcellus_client.replay.saved import NotReplayable
from parcellus_client.story import MOVE_EVENTS

if TYPE_CHECKING:
    from parcellus_client.engine import Simulation

# The other events are about who sits where, and change nothing on the table.
_OF_THE_CARDS = (
    *MOVE_EVENTS,
    "cards_dealt",
    "cards_received",
    "card_turned_up",
    "parcel_taken",
    "bonus_paid",
    "game_won",
)


@dataclass(frozen=True)
class Step:
    """One move, counted from 1, and the position `before` it. `followed` has the events up to the next move.

    The last step of an unfinished game has no `action`. `by_order` is true only where the record says so.
    """

    number: int
    seq: int
    seat: int
    action: Action | None
    by_stand_in: bool
    before: "Simulation"
    followed: Sequence[Json]
    by_order: bool = False

    def view(self, seat: int | None = None) -> Game:
        """What a seat saw, by default the one that moves."""
        return game_of(self.before, self.seat if seat is None else seat)

    @property
    def hands(self) -> Sequence[Sequence[str]]:
        return self.before.game.dealt.hands

    @property
    def gifts(self) -> Sequence[Sequence[str]]:
        return self.before.game.dealt.gifts

    @property
    def reserve(self) -> Sequence[str]:
        """The next card to be turned up is first."""
        return self.before.game.dealt.reserve


@dataclass(frozen=True)
class Replay:
    """`title` names the game in a sentence, and `players` go by seat."""

    id: str
    title: str
    players: Sequence[str]
    steps: Sequence[Step]

    def step(self, number: int) -> Step:
        if not 1 <= number <= len(self.steps):
            held = "only step 1" if len(self.steps) == 1 else f"steps 1 to {len(self.steps)}"
            raise NotReplayable(f"There is no step {number} in {self.title}. It has {held}.")
        return self.steps[number - 1]

    def step_of(self, seq: int) -> Step:
        """The step that made this event, or the first for an event before any move."""
        last = self.steps[-1].seq + len(self.steps[-1].followed)
        if not 1 <= seq <= last:
            raise NotReplayable(f"There is no event {seq} in {self.title}. --seq goes from 1 to {last}.")
        return next((step for step in reversed(self.steps) if step.seq <= seq), self.steps[0])


def play_again(
    game_id: str,
    title: str,
    players: Sequence[str],
    events: Sequence[Json],
    by_order: Collection[int] = (),
    waits_for: int | None = None,
) -> Replay:
    """Raises `NotReplayable` unless the rules make just these events of the moves among them."""
    try:
        steps = _steps(game_id, events, by_order, waits_for)
    except ValueError as error:
        raise NotReplayable(f"Cannot replay {title}: {error!s:.300}.") from error
    except (LookupError, TypeError) as error:
        raise NotReplayable(f"Cannot replay {title}: an event lacks a field, or has one of the wrong kind.") from error
    return Replay(game_id, title, players, steps)


def _steps(game_id: str, events: Sequence[Json], by_order: Collection[int], waits_for: int | None) -> list[Step]:
    moves = [at for at, event in enumerate(events) if event["type"] in MOVE_EVENTS]
    deals = [event for event in events if event["type"] == "cards_dealt"]
    if not moves and waits_for is None:
        raise ValueError("it ended before the first move")
    if not deals:
        raise ValueError("it has no deal")
    decks = [[card for pile in (*deal["hands"], deal["reserve"]) for card in pile] for deal in deals]
    sim = engine.new_game(None, events[0]["rules"], {"first_dealer": deals[0]["dealer"], "decks": decks}, "", game_id)
    steps: list[Step] = []
    for number, (at, end) in enumerate(pairwise([*moves, len(events)]), 1):
        event = events[at]
        move = {"type": MOVE_EVENTS[event["type"]], **{key: event[key] for key in ("card", "cards") if key in event}}
        try:
            after = engine.after_move(sim, event["seat"], move)
        except (engine.MoveRefused, ValueError) as error:
            raise ValueError(f"step {number} is against the rules ({error})") from error
        action, stood_in, followed = Action.from_json(move), _by_stand_in(events, at), events[at + 1 : end]
        steps.append(Step(number, at + 1, event["seat"], action, stood_in, sim, followed, number in by_order))
        sim = after
    _check(events, sim.record())
    if waits_for is not None:
        if waits_for not in sim.to_act:
            raise ValueError(f"its events do not end at a turn of seat {waits_for}")
        steps.append(Step(len(steps) + 1, len(events) + 1, waits_for, None, False, sim, ()))
    return steps


def _by_stand_in(events: Sequence[Json], at: int) -> bool:
    """A time-out gives the stand-in one move. Once seated it has them all, until the player returns."""
    seat, moved_since = events[at]["seat"], False
    for event in reversed(events[:at]):
        if event.get("seat") != seat:
            continue
        if event["type"] in ("stand_in_seated", "resigned") or (event["type"] == "timed_out" and not moved_since):
            return True
        if event["type"] in ("returned", "accepted", "joined"):
            break
        moved_since = moved_since or event["type"] in MOVE_EVENTS
    return False


def _check(recorded: Sequence[Json], made: Sequence[Json]) -> None:
    """Whatever a newer server adds to an event is let be."""
    wanted = (event for event in made if event["type"] in _OF_THE_CARDS)
    for place, event in enumerate(recorded, 1):
        if event["type"] in _OF_THE_CARDS:
            right = next(wanted, None)
            if right is None or not all(_same(event.get(key), right[key]) for key in right.keys() - {"seq", "at"}):
                raise ValueError(f"event {place}, {event['type']}, does not follow from the moves before it")
        elif "seat" in event and not any(_same(event["seat"], seat) for seat in range(3)):
            raise ValueError(f"event {place} names a seat that is not 0, 1 or 2")
    if left_out := next(wanted, None):
        raise ValueError(f"its events end where {left_out['type']} should follow")


def _same(given: Any, right: Any) -> bool:
    # To `==`, True is seat 1 as well.
    return type(given) is type(right) and given == right
