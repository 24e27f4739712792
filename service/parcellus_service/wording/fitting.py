"""What fits on a card, and why one in the hand does not."""

from dataclasses import dataclass

from parcellus_engine.rules.cards import COLOUR, RANK, RANKS, Card
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.parcel import ranks_that_fit

from .cards import rank_letter
from .language import _, pgettext


@dataclass(frozen=True, slots=True)
class Misfit:
    """`tag` has to go under a card."""

    tag: str
    reason: str


def what_fits(rules: Rules, top: Card) -> str:
    red, above = COLOUR[top] == "red", rank_letter(top[:-1])
    if rank := _only_rank(rules, top):
        return _("Only a red {rank} fits.", rank=rank) if red else _("Only a black {rank} fits.", rank=rank)
    return _("A red card above {rank} fits.", rank=above) if red else _("A black card above {rank} fits.", rank=above)


def what_to_play(rules: Rules, top: Card) -> str:
    red, above = COLOUR[top] == "red", rank_letter(top[:-1])
    if rank := _only_rank(rules, top):
        return _("Play a red {rank}, or pass.", rank=rank) if red else _("Play a black {rank}, or pass.", rank=rank)
    if red:
        return _("Play a red card above {rank}, or pass.", rank=above)
    return _("Play a black card above {rank}, or pass.", rank=above)


def what_is_lacking(rules: Rules, top: Card) -> str:
    red, above = COLOUR[top] == "red", rank_letter(top[:-1])
    if rank := _only_rank(rules, top):
        return _("You have no red {rank}.", rank=rank) if red else _("You have no black {rank}.", rank=rank)
    if red:
        return _("You have no red card above {rank}.", rank=above)
    return _("You have no black card above {rank}.", rank=above)


def misfit(rules: Rules, top: Card, card: Card) -> Misfit:
    """For a card that does not fit."""
    if COLOUR[card] != COLOUR[top]:
        if COLOUR[top] == "red":
            return Misfit(pgettext("under a card", "black"), _("This card is black, and the top card is red."))
        return Misfit(pgettext("under a card", "red"), _("This card is red, and the top card is black."))
    if rank := _only_rank(rules, top):
        tag = pgettext("under a card", "not {rank}", rank=rank)
        if top[:-1] == RANKS[-1]:
            return Misfit(tag, _("On an ace only a nine fits, and the climb starts again."))
        return Misfit(tag, _("In this game only the very next rank fits, which is {rank}.", rank=rank))
    if RANK[card] == RANK[top]:
        return Misfit(pgettext("under a card", "equal"), _("An equal rank does not fit. It has to be higher."))
    lower = _("This card is lower than the top card. The order is 9, 10, J, Q, K, A.")
    return Misfit(pgettext("under a card", "too low"), lower)


def _only_rank(rules: Rules, top: Card) -> str | None:
    """None where any higher rank will do."""
    any_higher = rules.climb == "any_higher" and top[:-1] != RANKS[-1]
    return None if any_higher else rank_letter(RANKS[ranks_that_fit(rules, top)[0]])
