"""A whole position from one seat's view and events. It is built outright, since a search asks for many."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from ..bots import PREFIX
from ..rules.cards import in_order
from ..rules.options import Rules
from ..rules.state import SEATS, Deal, Game, Seat, Setup
from .guessed_log import GuessedLog
from .layouts import Layout, Told, guess_layout
from .orders import Order, Orders
from .shapes import player_id

_NO_TURNS = (None, None, None)
_OPEN_A_TURN = ("card_turned_up", "card_played", "passed")
_ANSWER_A_TURN = ("cards_given", "card_played", "passed")
_RESEAT = ("declined", "seat_offered", "stood_up")


class Guess(NamedTuple):
    game: Game
    game_id: str
    log: GuessedLog
    last_moves: tuple[int, ...]
    orders: Orders


def guess_position(view: Any, events: Iterable[Any], rng: Random) -> Guess:
    """The client's typed answers are taken too, by their `raw`."""
    try:
        told = tuple(events)
        if told and hasattr(told[0], "raw"):
            told = tuple(event.raw for event in told)
        return _guess(getattr(view, "raw", view), told, rng)
    except (LookupError, TypeError, StopIteration) as error:
        wanted = "a view and the same seat's events, as the API has them"
        raise ValueError(f"a guess needs {wanted}, and met {error!r}") from error


def _guess(view: Told, told: Sequence[Told], rng: Random) -> Guess:
    you, seq = view["you"], view["seq"]
    if you is None:
        raise ValueError("this view is an onlooker's, and a guess needs a seat's")
    if view["deal"] is None:
        raise ValueError("no cards have been dealt, so there is nothing to guess")
    # Events that were fetched after the view may have run ahead of it.
    me, told = you["seat"], told[:seq]
    if len(told) < seq or told[0]["seq"] != 1 or told[-1]["seq"] != seq:
        raise ValueError(f"a guess needs all the events from 1 to the view's seq, {seq}")
    first = next(at for at in range(seq) if told[at]["type"] == "cards_dealt")
    last = next(at for at in reversed(range(seq)) if told[at]["type"] == "cards_dealt")
    this_deal = told[last:]
    layout = guess_layout(this_deal, me, rng)
    deal = _deal(view["deal"], this_deal, layout)
    held = [seat["cards_held"] for seat in view["seats"]]
    if (deal.hands[me], deal.seen, [*map(len, deal.hands)]) != (tuple(you["hand"]), tuple(view["deal"]["seen"]), held):
        raise ValueError("the view and the events disagree: they must be of the same game and the same seat")
    turns = _turns(this_deal, deal)
    game = Game(
        Rules(**view["rules"]),
        view["turn_seconds"],
        # A practice game stays one, but its later decks are as unknown as any.
        Setup() if view["practice"] else None,
        told[first]["dealer"],
        tuple(map(_seat, view["seats"])),
        seq,
        view["status"],
        turns if view["to_act"] else _NO_TURNS,
        tuple(seat["score"] for seat in view["seats"]),
        deal,
        view["winner"],
        turns if view["paused"] else None,
        view["on_decline"],
        any(event["type"] in _RESEAT for event in told[:first]),
    )
    order = None if you["order"] is None else Order(tuple(you["order"]), you["order_takes"])
    return Guess(
        game,
        view["id"],
        GuessedLog(told, me, game, layout, rng.getrandbits(64)),
        tuple(you["last_move"] if seat == me else _last_move(told, seat) for seat in SEATS),
        tuple(order if seat == me else None for seat in SEATS),
    )


def _deal(public: Told, events: Sequence[Told], layout: Layout) -> Deal:
    seen = tuple([event["card"] for event in events if "card" in event])
    taken: list[tuple[int, ...]] = [(), (), ()]
    for event in events:
        if event["type"] == "parcel_taken":
            taken[event["seat"]] += (len(event["cards"]),)
    hands = tuple(
        in_order({*layout.dealt[seat], *layout.received[seat]}.difference(layout.gifts[seat], seen)) for seat in SEATS
    )
    return Deal(
        public["number"],
        public["dealer"],
        public["gives_to"],
        hands,
        tuple([card for card in layout.reserve if card not in seen]),
        public["phase"],
        layout.gifts,
        tuple(public["parcel"]),
        public["top_by"],
        tuple(public["passed"]),
        seen,
        tuple(taken),
    )


def _turns(events: Sequence[Told], deal: Deal) -> tuple[int | None, ...]:
    if deal.phase == "giving":
        return tuple(None if gift else events[0]["seq"] for gift in deal.gifts)
    opening = next(event for event in reversed(events) if event["type"] in _OPEN_A_TURN)
    return tuple(opening["seq"] if seat == opening["next"] else None for seat in SEATS)


def _seat(seat: Told) -> Seat:
    house = seat["name"].removeprefix(PREFIX) if seat["kind"] == "house" else None
    player = None if house else player_id(seat["seat"])
    return Seat(player, house, accepted=True, stand_in=seat["stand_in"], resigned=seat["resigned"])


def _last_move(told: Sequence[Told], seat: int) -> int:
    return next((it["seq"] for it in reversed(told) if it["type"] in _ANSWER_A_TURN and it["seat"] == seat), 0)
