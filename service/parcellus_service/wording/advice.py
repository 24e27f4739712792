"""How to play well. Every figure is measured from the master's play, and a test holds them to its weights."""

from dataclasses import dataclass, replace

from parcellus_engine.rules.options import Rules

from .formats import percent
from .language import _

# From `python -m training.tips`.
MEASURED = {
    "hold_back": 0.52,
    "take_what_is_offered": 0.83,
    "climb_slowly": 0.82,
    "gives_9": 0.39,
    "gives_10": 0.98,
    "gives_J": 0.93,
    "gives_K": 0.1,
    "gives_A": 0.02,
}
WINS_WITHOUT_HOLDING_BACK = 0.13


@dataclass(frozen=True, slots=True)
class Advice:
    source: str
    # Each tip, and the evidence for it.
    tips: tuple[tuple[str, str], ...]


def advice(rules: Rules) -> Advice:
    if replace(rules, target=Rules().target) == Rules():
        source = _("The master bot learnt this game by playing it. These figures are from its games to 30 points.")
    else:
        source = _(
            "The master bot learnt this game by playing it. These figures are from its games under the standard "
            "rules, so the tips may not hold with the options above."
        )
    return Advice(source, (_holding_back(), _taking(), _climbing(), _giving()))


def _holding_back() -> tuple[str, str]:
    return _("Do not play a card just because it fits."), _(
        "When the master could play, and passing would not take the parcel, it still passes {share} of the time. "
        "If it has to play instead, it wins {wins} of its games against two other masters, and not a third.",
        share=percent(MEASURED["hold_back"]),
        wins=percent(WINS_WITHOUT_HOLDING_BACK),
    )


def _taking() -> tuple[str, str]:
    return _("Take the parcel when you can."), _(
        "When passing would take it, and any card that the master could add might be topped, it takes the parcel "
        "{share} of the time.",
        share=percent(MEASURED["take_what_is_offered"]),
    )


def _climbing() -> tuple[str, str]:
    return _("Climb slowly."), _(
        "When the master plays a card and has a choice of ranks, it plays the lowest {share} of the time.",
        share=percent(MEASURED["climb_slowly"]),
    )


def _giving() -> tuple[str, str]:
    return _("Give away tens and jacks before nines."), _(
        "Only a nine fits on an ace. Of the cards that it is dealt, the master gives away {tens} of its tens and "
        "{jacks} of its jacks, but {nines} of its nines, {kings} of its kings and {aces} of its aces.",
        tens=percent(MEASURED["gives_10"]),
        jacks=percent(MEASURED["gives_J"]),
        nines=percent(MEASURED["gives_9"]),
        kings=percent(MEASURED["gives_K"]),
        aces=percent(MEASURED["gives_A"]),
    )
