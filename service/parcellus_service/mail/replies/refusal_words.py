"""A refusal as mail says it."""

import re

from ...refusals import Refusal
from ...refusals.games import AgainstTheRules, OrderNotHeld, TurnAnswered
from ...wording.cards import with_sign
from ...wording.refusals import explain, explain_fields

_CARD = re.compile(r"\b(?:9|10|[JQKA])[CDHS]\b")


def in_words(refusal: Refusal) -> str:
    # Only these name cards, and they quote nothing that was typed, such as a name that looks like a card.
    if isinstance(refusal, AgainstTheRules | OrderNotHeld | TurnAnswered):
        return _CARD.sub(lambda card: with_sign(card[0]), explain(refusal))
    return " ".join(it for sentences in explain_fields(refusal).values() for it in sentences) or explain(refusal)
