"""Whether a line states an answer, or only names it: in a question, a negation or a condition, or in passing.

Words round the answer must be known to be harmless. Unknown ones are let by only beyond "I'll play" and the like.
"""

from collections.abc import Sequence
from itertools import takewhile

from parcellus_engine.rules.actions import Play

from ..commands import TypedMove
from ..language import Token, any_on, only
from .answers import Answer
from .lead_ins import is_acted_on, is_led
from .setting import DOUBTS, FEW, Setting, clauses_in, setting_of


def stated_span(tokens: Sequence[Token], answer: Answer) -> range | None:
    """The tokens that state the answer, with its lead-in. None if they do not."""
    around = setting_of(tokens, answer)
    if answer.form == "suit" or is_doubted(around, answer) or not is_led(around, answer):
        return None
    if not _is_closed(around, answer) or not _is_enough(tokens, around, answer):
        return None
    trail = list(around.trail)
    if around.suffix:
        # In "KC sorry for the wait" and "KC Bob will hate this", the talk begins straight after the card.
        trail = trail[: next((at for at, token in enumerate(trail) if token.on("openers", "player")), len(trail))]
    return range(answer.start - len(around.lead), answer.end + len(trail))


def ends_its_clause(tokens: Sequence[Token], answer: Answer) -> bool:
    """As "no" does not in "no hurry", nor "take" in "take a seat"."""
    suffix = setting_of(tokens, answer).suffix
    if tokens[answer.start].on("little_words"):
        return not suffix
    return not suffix or suffix[0].on("joiners", "conditions", "hedges", "corrections", "elsewhere")


def is_doubted(around: Setting, answer: Answer) -> bool:
    before, after = [*around.earlier, *around.prefix], [*around.suffix, *around.later]
    if any_on([*before, *after], "conditions") or any_on(before[:1], "times") or _is_asked(around):
        return True
    if any_on([*around.lead, *around.trail], "keeping") or _tells_another(around, answer):
        return True
    if any_on(after, "but") and answer.names != (frozenset({"decline"}),):
        wished = answer.form == "weak_word" or any_on([*around.lead, *around.own], "wishes")
        if wished or (answer.form == "word" and any_on(after, *DOUBTS, "away", "weak_decline")):
            return True
    if around.later and around.later[-1].on("dots") and not any_on(after, "word"):
        return True
    previous, following = clauses_in(around.earlier)[-1:], clauses_in(around.later)[:1]
    # "Next time, KC" and "KC, maybe". But "No, KC" plays it.
    if any(
        only(clause, "hedges", "elsewhere", "fillers") and any_on(clause, *DOUBTS) for clause in previous + following
    ):
        return True
    if any(clause[-1].on("reports", "keeping") for clause in previous):
        return True
    if any_on(around.earlier[-1:], "colon") and not any_on(around.lead, "subjects"):
        return any(any_on(clause, *DOUBTS) for clause in previous)
    # A shrug after "I'll pass" is no doubt.
    signs = ("negations",) if any_on(around.lead, "subjects") and answer.form == "pass" else ("hedges", "negations")
    return any(sign.on("emoji") and sign.on(*signs) for sign in around.later[:1])


def is_doubted_late(tokens: Sequence[Token], answer: Answer) -> bool:
    """For the languages in which the word that denies or delays a move may come anywhere after it."""
    around = setting_of(tokens, answer)
    rest = list(takewhile(lambda token: not token.on("reasons", "openers"), around.suffix))
    if any_on(rest, *DOUBTS) or any_on([*around.prefix, *rest], "circumstances"):
        return True
    # A last word that nobody knows may be a "not" or a "maybe", in dialect or mistyped.
    if 0 < len(rest) <= FEW and rest[-1].kinds == {"word"} and not rest[0].on("joiners"):
        return True
    if not any_on(around.lead, "verbs") and (any_on(around.lead[:1], "keeping_first") or _is_described(around)):
        return True
    # Such a verb or ending may not show who acts, so a name before it does.
    unowned = not any_on(around.lead, "subjects", "greetings", "openers") and not any_on(around.own, "yes", "no")
    if unowned and any_on(around.lead, "player") and (answer.form == "word" or any_on(around.own, "instruments")):
        return True
    # With its verb first, a sentence that goes on may be a condition.
    if any_on(around.lead[:1], "inverted") and not (around.earlier or around.prefix) and any_on(around.later, "word"):
        return True
    # "And the jack of hearts: 3"
    if any(len(it) <= FEW and it[-1].key.isdecimal() for it in [rest, *clauses_in(around.later)[:1]] if it):
        return True
    frame = ("pronouns", "articles", "subjects", "verbs", "last_verbs", "fillers", "but", *DOUBTS)
    doubts = ("keeping", "hedges", "elsewhere")
    return any(any_on(clause, *doubts) and only(clause, *frame) for clause in clauses_in(around.later)[:1])


def _is_described(around: Setting) -> bool:
    """Where a dash does the work of "is": "The queen of spades - my favourite opera"."""
    return any(sign.text in "-–—" for sign in around.later[:1]) and any_on(around.later[1:2], "describing")


def _tells_another(around: Setting, answer: Answer) -> bool:
    """As "Come on Bob, play the ace" does, but not "Sorry Bob, pass"."""
    bids = (answer.form == "pass" and not around.lead) or any_on(around.lead[:1], "bidding")
    following = [clause[0] for clause in clauses_in(around.later)[:1] if len(clause) == 1]
    addressed = [*around.trail, *following]
    unowned = not any_on([*around.prefix, *around.lead], "subjects") and not any_on(addressed, "openers")
    plays = isinstance(answer.move, TypedMove) and isinstance(answer.move.action, Play)
    if plays and unowned and any_on(around.lead, "bidding") and any_on(addressed, "player"):
        return True
    return bids and any(
        clause[-1].on("player") and len(clause) <= FEW + 1 and not any_on(clause, "openers", "greetings")
        for clause in clauses_in(around.earlier)[-1:]
    )


def _is_asked(around: Setting) -> bool:
    """As "KC?" and "KC, is that allowed?" are, but not "KC, how was Rome?"."""
    if not any_on(around.later, "query"):
        return False
    question = [token for token in around.later if token.on("word")]
    opening = [*around.earlier, *around.prefix][:1]
    size = sum(len(token.key.split()) for token in question)
    return size <= FEW or any_on(question, "checks", "hedges") or any_on(opening, "asking")


def _is_closed(around: Setting, answer: Answer) -> bool:
    trail, suffix = around.trail, around.suffix
    if any_on(trail[-1:], "then") and not around.lead and not around.earlier and len(suffix) < FEW + 1:
        # An order that was broken off. "KC then." is only a manner of speaking.
        return not suffix and bool(around.later) and not any_on(around.later, "word")
    if not suffix or suffix[0].on("joiners", "openers") or any_on(trail, "openers", "then", "so"):
        return not any_on(suffix[:1], "hedges", "elsewhere", "times")
    firm = answer.form == "card" or (answer.form == "rank" and any_on(around.lead, "articles"))
    if firm and any_on(around.lead, "verbs") and not (suffix[0].on("of") and answer.form == "rank"):
        return not any_on(suffix, "negations", "hedges", "times", "elsewhere", "reports")
    return answer.form == "word" and suffix[0].on("subjects", "accept", "decline", "weak_accept") and not trail


def _is_enough(tokens: Sequence[Token], around: Setting, answer: Answer) -> bool:
    """Words with an everyday meaning need a lead-in, or a line to themselves."""
    before, after, lead = tokens[: answer.start], tokens[answer.end :], around.lead
    is_name = answer.end - answer.start == 1 and tokens[answer.start].on("player")
    match answer.form:
        case "rank" if not is_name or any_on(lead, "articles", "verbs"):
            alone = only(before, "fillers", "greetings", "everyone", "player") and only(after, "polite")
            counted = (
                any_on(lead, "counts") and isinstance(answer.move, TypedMove) and answer.move.action.type == "give"
            )
            led = any_on(lead, "verbs", "articles") or is_acted_on(around)
            return alone or counted or led or any_on(around.trail[:1], "trails")
        case "rank":
            return False
        case "wordlike":
            return any_on(lead, "verbs") or not any(token.key == "!" for token in after)
        case "skip" if any_on(lead, "subjects", "leads"):
            return True
        case "skip" if tokens[answer.start].on("plain_take"):
            return True
        case "skip":
            return only([*before, *after], "fillers", "polite", "trails", "greetings", "stuck")
        case "stuck":
            return only(
                [*before, *after], "fillers", "trails", "subjects", "greetings", "everyone", "skip", "objections"
            )
        case "weak_word":
            rest = [token for token in (*before, *after) if not token.on("weak_yes", "weak_accept", "weak_no")]
            if tokens[answer.start].on("curt_no") and not before and only(rest, "thanks", "waving_off"):
                return True
            twice = len(rest) < len(tokens) - 1
            return only(
                rest, "fillers", "polite", "greetings", "everyone", "player", "trails", "thanks" if twice else ""
            )
    return not is_name or any_on(lead, "verbs", "subjects") or not any_on(before, "word")
