"""Whether an answer is stated among a few words that we do not know, as in "queen of clubs guv".

This is for the answers that are hard to mistake: a legal move in full, or a plain reply to an invitation.
"""

from collections.abc import Sequence

from parcellus_engine.rules.actions import Give, Play
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass, Prompt

from ..commands import TypedMove
from ..language import Language, Token, any_on, only
from .answers import Answer
from .setting import COURTESIES, UNSETTLING, Setting, clauses_in, setting_of, text_of
from .short_clauses import is_polite_request, makes_a_name, states_it
from .stating import is_doubted

_MOST_UNKNOWN = 3
_LONGEST_REST = 8


def span_among_unknown(tokens: Sequence[Token], answer: Answer, asked: Prompt | None, words: Language) -> range | None:
    around = setting_of(tokens, answer)
    strange = [*around.prefix, *around.suffix]
    if _is_legal(answer, asked) and is_polite_request(around, answer, words):
        return range(answer.start - len(around.lead) - 1, answer.end + len(around.trail))
    if not strange or not _is_legal(answer, asked) or is_doubted(around, answer) or any_on(around.later, "query"):
        return None
    if any_on(strange, *UNSETTLING) or not all(token.text[0].isalpha() for token in strange):
        return None
    start, end = answer.start - len(around.lead) - len(around.prefix), answer.end + len(around.trail)
    if words.has("echoes", text_of(around.prefix)):
        # Our own lines go on: "Reply “yes” to join".
        alone = len(around.prefix) == 1 and only([*around.trail, *around.suffix, *around.later], *COURTESIES)
        return range(start, end) if alone and not any_on(around.lead, "prepositions") else None
    if (answer.form == "card" and _is_only_garnish(around, words)) or states_it(around, answer, asked, words):
        return range(start, end + len(around.suffix))
    if answer.form == "word" and _is_about_the_invitation(around, words):
        return range(start, end + len(around.suffix) * (len(around.suffix) < _MOST_UNKNOWN))
    return None


def answers_something_else(tokens: Sequence[Token], answer: Answer, words: Language) -> bool:
    """As the yes of "Yes I got your parcel" and of "Yes, it arrived" does."""
    if answer.form != "word":
        return False
    around = setting_of(tokens, answer)
    if not around.own[0].on("yes", "no"):
        # "Glad to see you are well"
        said = text_of([*around.own, *around.trail, *around.suffix])
        return words.has("other_wishes", said) and not words.has("the_game", said)
    if around.own[0].on("no"):
        # "Nah, go on then"
        rest = [*around.trail, *around.suffix, *around.later]
        if words.is_strict_about(around.own) and words.has("other_matters", text_of(rest)):
            return not words.has("the_game", text_of(rest))
        return words.has("relenting", text_of(rest[:_MOST_UNKNOWN]))
    if any_on([*around.lead, *around.trail], "polite", "verbs", "leads"):
        return False
    following = around.suffix or next(iter(clauses_in(around.later)), [])
    said = text_of([*around.trail, *following])
    return words.has("other_matters", said) and not words.has("the_game", said)


def _is_legal(answer: Answer, asked: Prompt | None) -> bool:
    if not isinstance(answer.move, TypedMove) or answer.foreign:
        return False
    match asked, answer.move.action:
        case PlayOrPass(fits=fits), Play(card):
            return card in fits
        case GiveThree(hand=hand), Give(cards):
            return set(cards) <= set(hand)
        case _, action:
            return not isinstance(action, Play | Give)


def _is_only_garnish(around: Setting, words: Language) -> bool:
    """Whether the unknown words are too few and too slight to make a sentence about the card."""
    strange = [*around.prefix, *around.suffix]
    before = [*around.prefix, *around.lead]
    if len(strange) > _MOST_UNKNOWN or any_on(strange, "other_verbs", "relatives", "wholes", "subjects", "idioms"):
        return False
    # "AS levels" and "KC Chiefs" are no cards.
    if around.suffix and (around.own[-1].on("wordlike") or around.suffix[0].text.istitle()):
        return False
    if makes_a_name(around, words) or words.has("telling", text_of(strange)):
        return False
    # In "admire the KC" and "Ann fancies KC", the unknown word is a verb.
    if around.prefix and any_on(before, "articles", "player", "prepositions", "verbs", "subjects", "offers", "leads"):
        return False
    if any(token.key.endswith(words.endings["verbs"]) for token in [*around.prefix, *around.suffix[:1]]):
        return False
    if any_on(around.lead, "subjects", "prepositions", "player") and not any_on(around.lead, "verbs"):
        return False
    return not words.has("remarks", text_of([*strange, *around.trail])) and not any_on(around.earlier, *UNSETTLING)


def _is_about_the_invitation(around: Setting, words: Language) -> bool:
    own, rest = around.own[0], text_of([*around.trail, *around.suffix])
    if len(around.prefix) > _MOST_UNKNOWN or len(around.suffix) > _LONGEST_REST:
        return False
    # "Ivy would love to" speaks for someone else, but "Crumbs I'd love to" does not.
    first_person = any_on(around.lead, "subjects") or words.begins("own_voice", own.text)
    if around.prefix and not (first_person or (own.on("yes") and only(around.lead, *COURTESIES))):
        return False
    if words.has("other_matters", text_of(around.prefix)) or any(
        token.key.endswith(words.endings["verbs"]) for token in around.prefix[-1:] if own.on("yes")
    ):
        return False
    if not around.suffix:
        return not own.on("no")
    if words.begins("unmistakable", f"{own.text} {rest}"):
        return True
    if own.on("no") or words.has("other_matters", rest):
        return False
    if own.on("yes"):
        return words.has("the_game", rest) or (len(around.suffix) <= _MOST_UNKNOWN and not words.has("remarks", rest))
    # "I'm in Leeds" and "Love to the children" join nothing.
    return own.on("accept") and words.has("the_game", rest) and not words.begins("places", rest)
