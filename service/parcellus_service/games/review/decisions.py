"""A judged decision, as it is stored and as the API gives it. A new field needs a default for the stored ones."""

from typing import Any, Literal

from msgspec import Struct

from parcellus_engine.review import Moment, Verdict
from parcellus_engine.rules.cards import Card, Cards
from parcellus_engine.rules.view import pass_takes
from parcellus_engine.simulation.shapes import action_json

Chooser = Literal["you", "order", "stand_in"]
_PLACES = 4


class Option(Struct, frozen=True):
    action: dict[str, Any]
    win_chance: float


class Decision(Struct, frozen=True):
    seq: int
    deal: int
    hand: Cards
    top: Card | None
    worth: int
    pass_takes: bool
    chosen: dict[str, Any]
    win_chance: float
    options: list[Option]
    loss: float
    noise: float
    mistake: bool
    by: Chooser = "you"


def decision_of(moment: Moment, verdict: Verdict) -> Decision:
    """Who made it is not in the moment: see `choosers.py`."""
    seen, deal = moment.seen, moment.seen.deal
    assert deal is not None
    options = [Option(action_json(it.action), round(it.win_chance, _PLACES)) for it in verdict.options]
    chance = round(verdict.chance, _PLACES)
    return Decision(
        seq=moment.seq,
        deal=deal.number,
        hand=seen.hand,
        top=deal.parcel[-1] if deal.parcel else None,
        worth=deal.worth,
        pass_takes=pass_takes(seen),
        chosen=action_json(moment.chosen),
        win_chance=chance,
        options=options,
        loss=round(options[0].win_chance - chance, _PLACES),
        noise=round(verdict.noise, _PLACES),
        mistake=verdict.mistake,
    )
