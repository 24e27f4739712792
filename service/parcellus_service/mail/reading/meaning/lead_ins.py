"""Whether the words before an answer lead in to it, as "I'll go with" does and "I still have" does not."""

from collections.abc import Sequence
from itertools import pairwise

from parcellus_engine.rules.actions import Pass, Play

from ..commands import TypedMove
from ..language import Token, any_on, only
from .answers import Answer
from .setting import BEFORE, COURTESIES, DOUBTS, FEW, Setting

_LONGEST_LEAD_IN = 7


def is_led(around: Setting, answer: Answer) -> bool:
    lead, prefix = around.lead, around.prefix
    acts = any_on(lead, "verbs") or answer.form not in ("card", "wordlike", "rank") or is_acted_on(around)
    if any_on(lead, "offers"):
        return not prefix and only(lead, "offers", "counts", "articles", *COURTESIES)
    if any_on(lead, "subjects") and not acts:
        return False
    if any_on(lead[-1:], "greetings") and not around.trail and answer.form in ("card", "wordlike", "rank", "pass"):
        return False
    if not any_on([*prefix, *lead], "subjects") and _is_of_another(lead, answer):
        return False
    if not prefix:
        return True
    # "Could you play KC, please" is no question.
    if acts and only(prefix, "asking", "polite") and any_on([*prefix, *lead, *around.trail], "polite"):
        return True
    # What comes before "so" is the reason, and may well be negative.
    if any_on(lead[:1], "so") and (acts or not any_on(prefix, "asking")):
        return True
    joint = max((at for at, token in enumerate(prefix) if token.on("joiners")), default=-1)
    if acts and (any_on(lead, "subjects")):
        return not any_on(prefix[joint + 1 :], *DOUBTS) and not any_on(prefix[:1], "asking")
    if joint < len(prefix) - 1:
        return answer.form in ("card", "rank", "pass") and _is_led_from_afar(prefix[joint + 1 :], lead, answer)
    if prefix[joint].on("but") and joint >= FEW and answer.form in ("card", "pass"):
        return not any_on(prefix, "wholes", "keeping")
    if answer.form == "word" and prefix[joint].on("but"):
        return True
    if not any_on(prefix, *DOUBTS):
        # "And KC from me", "I'll be bold and play KC"
        return len(prefix) == 1 or (acts and any_on(prefix, "subjects"))
    return False


def is_acted_on(around: Setting) -> bool:
    """Whether the verb comes after the card, or the card's own ending does the work of one."""
    return any_on(around.trail, "last_verbs") or any_on(around.own, "objects")


def _is_of_another(lead: Sequence[Token], answer: Answer) -> bool:
    """As in "Bob plays the king" and "Thanks for passing". A gift is to be told to its receiver."""
    if answer.form == "word" and any(
        one.on("player") and two.on("leads", "prepositions") for one, two in pairwise(lead)
    ):
        return True  # "Eva is joining"
    if isinstance(answer.move, TypedMove) and not isinstance(answer.move.action, Play | Pass):
        return any_on(lead[:1], "thanks") and any_on(lead[1:2], "prepositions") and answer.form == "card"
    if any_on(lead, "player", "everyone") and not any_on(lead, "greetings", "openers", "verbs"):
        return answer.form != "card"
    first = next((at for at, token in enumerate(lead) if token.on("verbs")), len(lead))
    if any_on(lead[:first], "player", "everyone") and not any_on(lead[:first], "greetings", "openers"):
        return True
    return any_on(lead[:first], "prepositions") and (any_on(lead[:first], *COURTESIES) or first == len(lead))


def _is_led_from_afar(prefix: Sequence[Token], lead: Sequence[Token], answer: Answer) -> bool:
    """With a few unknown words in the lead-in: "I'll play my splendid KC", "I'll start low with the queen"."""
    if not prefix[0].on("subjects") or any_on(prefix, *DOUBTS, "wholes") or len(prefix) > _LONGEST_LEAD_IN:
        return False
    unknown = [token for token in prefix if not token.on(*BEFORE)]
    if len(unknown) == 1 and unknown[0] is prefix[-1] and not prefix[-1].on("other_verbs", "relatives"):
        adverb = not prefix[0].on("being") and any_on(lead[:1], "bidding")
        verb = prefix[0].on("future") and answer.form == "card" and only(lead, "articles") and len(lead) == 1
        if adverb or (verb and len(prefix) == FEW):
            return True
    if answer.form == "pass":
        return False
    if any_on(lead[:1], "particles") and only(lead[1:], "articles"):
        if len(lead) == 1 and lead[0].on("whereabouts") and not any_on(prefix, "verbs", "future"):
            return False  # "I work in QC"
        return (answer.form == "card" or len(lead) > 1) and (any_on(prefix, "verbs") or not prefix[0].on("being"))
    article = max((at for at, token in enumerate(prefix) if token.on("articles")), default=0)
    plays = any_on(prefix[:article], "verbs") and only(prefix[:article], *BEFORE)
    return plays and not lead and not any_on(prefix, "relatives") and len(prefix) - article <= FEW + 1
