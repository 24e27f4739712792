"""Views and actions as numbers. An observation is made from the API's JSON, so a policy can also play on a server."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.cards import DECK
from ..rules.state import HAND_SIZE, SEATS

Json = Mapping[str, Any]
Observation = dict[str, NDArray[Any]]

NUMBER = {card: number for number, card in enumerate(DECK)}
PASS = len(DECK)
ACTIONS = PASS + 1
_CARD_SETS = 13
SIZE = _CARD_SETS * len(DECK) + 5 + 9 * len(SEATS)
_RESERVE = 6
_MOST_WORTH = len(DECK) + 2
# A game can go on past its target, by about a deal's points.
_OVERSHOOT = 30


def action_numbers(action: Any) -> list[int]:
    """The steps that make one of the API's actions, or the client's `Action`: three for a gift, and else one."""
    action = action.to_json() if hasattr(action, "to_json") else action
    if action["type"] == "pass":
        return [PASS]
    return [NUMBER[card] for card in (action["cards"] if action["type"] == "give" else [action["card"]])]


def observe(view: Any, events: Iterable[Any], picked: Iterable[int | str] = ()) -> Observation:
    """`view` and `events` are dicts or the client's objects, and the events reach back at least to this deal's start.

    `picked` are the cards chosen so far for a gift, or their action numbers.
    """
    told = [getattr(event, "raw", event) for event in events]
    return _observe(getattr(view, "raw", view), told, [_card(pick) for pick in picked])


def _card(pick: object) -> str:
    if isinstance(pick, str) and pick.upper() in NUMBER:
        return pick.upper()
    if isinstance(pick, Integral) and 0 <= int(pick) < PASS:
        return DECK[int(pick)]
    raise ValueError(f"picked has {pick!r:.60}, which is neither a card such as 9C nor a number from 0 to {PASS - 1}")


def _observe(view: Json, events: Sequence[Json], picked: Sequence[str]) -> Observation:
    you, deal, turn = view["you"], view["deal"], view["you"]["turn"]
    # Each seat sees itself first, so one policy serves all three.
    seats = [(you["seat"] + step) % len(SEATS) for step in SEATS]
    played, passed_on = _moves(events)
    sets = [you["hand"], picked, you["gave"], you["received"], deal["parcel"], deal["parcel"][-1:], deal["seen"]]
    sets += [played[seat] for seat in seats] + [passed_on[seat] for seat in seats]
    numbers = [
        deal["phase"] == "giving",
        deal["gives_to"] == "right",
        bool(turn and turn["pass_takes"]),
        deal["reserve"] / _RESERVE,
        deal["worth"] / _MOST_WORTH,
        *(number for seat in seats for number in _of_seat(view, seat)),
    ]
    observation = np.zeros(SIZE, np.float32)
    observation[[at * len(DECK) + NUMBER[card] for at, cards in enumerate(sets) for card in cards]] = 1
    observation[_CARD_SETS * len(DECK) :] = numbers
    mask = np.zeros(ACTIONS, np.int8)
    if turn:
        mask[[number for action in turn["actions"] for number in action_numbers(action)]] = 1
        mask[[NUMBER[card] for card in picked]] = 0
    return {"observation": observation, "action_mask": mask}


def _moves(events: Sequence[Json]) -> tuple[list[list[str]], list[list[str]]]:
    """By seat, the cards that it played in this deal, and the top cards on which it passed."""
    played: list[list[str]] = [[], [], []]
    passed_on: list[list[str]] = [[], [], []]
    start = max(at for at, event in enumerate(events) if event["type"] == "cards_dealt")
    top = ""
    for event in events[start:]:
        top = event.get("card", top)
        if event["type"] in ("card_played", "passed"):
            (passed_on if event["type"] == "passed" else played)[event["seat"]].append(top)
    return played, passed_on


def _of_seat(view: Json, seat: int) -> list[float]:
    public, deal = view["seats"][seat], view["deal"]
    return [
        min(1, public["score"] / (view["rules"]["target"] + _OVERSHOOT)),
        public["cards_held"] / HAND_SIZE,
        public["cards_taken"] / len(DECK),
        public["parcels_taken"] / _RESERVE,
        public["largest_parcel"] / len(DECK),
        seat == deal["dealer"],
        seat in view["to_act"],
        seat == deal["top_by"],
        seat in deal["passed"],
    ]
