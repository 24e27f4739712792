"""Whether a line states an answer, or only names it: in a question, a negation or a condition, or in passing.

Words round the answer must be known to be harmless. Unknown ones are let by only beyond "I'll play" and the like.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from parcellus_engine.rules.actions import Pass, Play

from ..commands import TypedMove
from ..language import Token, any_on, only
from .answers import Answer

ENDS_SENTENCE = ("stop_sign", "query")
ENDS_CLAUSE = (*ENDS_SENTENCE, "pause", "colon", "dots", "emoji")
COURTESIES = ("fillers", "polite", "thanks", "greetings", "everyone", "player")
_BEFORE = (*COURTESIES, "subjects", "leads", "prepositions", "verbs", "offers", "articles", "counts", "tie")
_AFTER = (*COURTESIES, "trails", "tie")
_DOUBTS = ("negations", "hedges", "asking", "times", "elsewhere", "keeping", "reports")
_FEW = 2
_LONGEST_LEAD_IN = 7


@dataclass(frozen=True, slots=True)
class _Setting:
    """The tokens round an answer. `lead` and `trail` are the harmless ones next to it."""

    earlier: Sequence[Token]
    """The sentence, up to the answer's clause."""
    prefix: Sequence[Token]
    lead: Sequence[Token]
    own: Sequence[Token]
    trail: Sequence[Token]
    suffix: Sequence[Token]
    later: Sequence[Token]
    """The sentence, from the sign that ends the clause up to and with its own last sign."""


def stated_span(tokens: Sequence[Token], answer: Answer) -> range | None:
    """The tokens that state the answer, with its lead-in. None if they do not."""
    around = _setting(tokens, answer)
    if answer.form == "suit" or _is_doubted(around, answer) or not _is_led(around, answer):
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
    suffix = _setting(tokens, answer).suffix
    return not suffix or suffix[0].on("joiners", "conditions", "hedges", "corrections", "elsewhere")


def _setting(tokens: Sequence[Token], answer: Answer) -> _Setting:
    def back(at: int, *kinds: str) -> int:
        while at and not tokens[at - 1].on(*kinds):
            at -= 1
        return at

    def on(at: int, *kinds: str) -> int:
        while at < len(tokens) and not tokens[at].on(*kinds):
            at += 1
        return at

    clause, end = back(answer.start, *ENDS_CLAUSE), on(answer.end, *ENDS_CLAUSE)
    lead, trail = answer.start, answer.end
    while lead > clause and tokens[lead - 1].on(*_BEFORE):
        lead -= 1
    while trail < end and tokens[trail].on(*_AFTER):
        trail += 1
    last = on(end, *ENDS_SENTENCE)
    while last < len(tokens) and tokens[last].on(*ENDS_SENTENCE):
        last += 1
    return _Setting(
        tokens[back(clause, *ENDS_SENTENCE) : clause],
        tokens[clause:lead],
        tokens[lead : answer.start],
        tokens[answer.start : answer.end],
        tokens[answer.end : trail],
        tokens[trail:end],
        tokens[end:last],
    )


def _is_doubted(around: _Setting, answer: Answer) -> bool:
    before, after = [*around.earlier, *around.prefix], [*around.suffix, *around.later]
    if any_on([*before, *after], "conditions") or any_on(before[:1], "times") or _is_asked(around):
        return True
    if any_on([*around.lead, *around.trail], "keeping") or _tells_another(around, answer):
        return True
    if any_on(after, "but") and answer.names != (frozenset({"decline"}),):
        wished = answer.form == "weak_word" or any_on([*around.lead, *around.own], "wishes")
        if wished or (answer.form == "word" and any_on(after, *_DOUBTS, "away", "weak_decline")):
            return True
    if around.later and around.later[-1].on("dots") and not any_on(after, "word"):
        return True
    previous, following = _clauses(around.earlier)[-1:], _clauses(around.later)[:1]
    # "Next time, KC" and "KC, maybe". But "No, KC" plays it.
    if any(
        only(clause, "hedges", "elsewhere", "fillers") and any_on(clause, *_DOUBTS) for clause in previous + following
    ):
        return True
    if any(clause[-1].on("reports", "keeping") for clause in previous):
        return True
    if any_on(around.earlier[-1:], "colon") and not any_on(around.lead, "subjects"):
        return any(any_on(clause, *_DOUBTS) for clause in previous)
    return any(sign.on("emoji") and sign.on("hedges", "negations") for sign in around.later[:1])


def _tells_another(around: _Setting, answer: Answer) -> bool:
    """As "Come on Bob, play the ace" does, but not "Sorry Bob, pass"."""
    bids = (answer.form == "pass" and not around.lead) or any_on(around.lead[:1], "bidding")
    return bids and any(
        clause[-1].on("player") and len(clause) <= _FEW + 1 and not any_on(clause, "openers", "greetings")
        for clause in _clauses(around.earlier)[-1:]
    )


def _is_asked(around: _Setting) -> bool:
    """As "KC?" and "KC, is that allowed?" are, but not "KC, how was Rome?"."""
    if not any_on(around.later, "query"):
        return False
    question = [token for token in around.later if token.on("word")]
    opening = [*around.earlier, *around.prefix][:1]
    size = sum(len(token.key.split()) for token in question)
    return size <= _FEW or any_on(question, "checks", "hedges") or any_on(opening, "asking")


def _is_led(around: _Setting, answer: Answer) -> bool:
    lead, prefix = around.lead, around.prefix
    acts = any_on(lead, "verbs") or answer.form not in ("card", "wordlike", "rank")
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
    # What comes before "so" is the reason, and may well be negative.
    if any_on(lead[:1], "so") and (acts or not any_on(prefix, "asking")):
        return True
    joint = max((at for at, token in enumerate(prefix) if token.on("joiners")), default=-1)
    if acts and (any_on(lead, "subjects")):
        return not any_on(prefix[joint + 1 :], *_DOUBTS) and not any_on(prefix[:1], "asking")
    if joint < len(prefix) - 1:
        return answer.form in ("card", "rank") and _is_led_from_afar(prefix[joint + 1 :], lead, answer)
    if prefix[joint].on("but") and joint >= _FEW and answer.form in ("card", "pass"):
        return not any_on(prefix, "wholes", "keeping")
    if answer.form == "word" and prefix[joint].on("but"):
        return True
    if not any_on(prefix, *_DOUBTS):
        # "And KC from me", "I'll be bold and play KC"
        return len(prefix) == 1 or (acts and any_on(prefix, "subjects"))
    return False


def _is_of_another(lead: Sequence[Token], answer: Answer) -> bool:
    """As in "Bob plays the king" and "Thanks for passing". A gift is to be told to its receiver."""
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
    if not prefix[0].on("subjects") or any_on(prefix, *_DOUBTS, "wholes") or len(prefix) > _LONGEST_LEAD_IN:
        return False
    if any_on(lead[:1], "particles") and only(lead[1:], "articles"):
        return (answer.form == "card" or len(lead) > 1) and (any_on(prefix, "verbs") or not prefix[0].on("being"))
    article = max((at for at, token in enumerate(prefix) if token.on("articles")), default=0)
    plays = any_on(prefix[:article], "verbs") and only(prefix[:article], *_BEFORE)
    return plays and not lead and not any_on(prefix, "relatives") and len(prefix) - article <= _FEW + 1


def _is_closed(around: _Setting, answer: Answer) -> bool:
    trail, suffix = around.trail, around.suffix
    if any_on(trail[-1:], "then") and not around.lead and not around.earlier and len(suffix) < _FEW + 1:
        # An order that was broken off. "KC then." is only a manner of speaking.
        return not suffix and bool(around.later) and not any_on(around.later, "word")
    if not suffix or suffix[0].on("joiners", "openers") or any_on(trail, "openers", "then", "so"):
        return not any_on(suffix[:1], "hedges", "elsewhere", "times")
    firm = answer.form == "card" or (answer.form == "rank" and any_on(around.lead, "articles"))
    if firm and any_on(around.lead, "verbs") and not (suffix[0].on("of") and answer.form == "rank"):
        return not any_on(suffix, "negations", "hedges", "times", "elsewhere", "reports")
    return answer.form == "word" and suffix[0].on("subjects", "accept", "decline", "weak_accept") and not trail


def _is_enough(tokens: Sequence[Token], around: _Setting, answer: Answer) -> bool:
    """Words with an everyday meaning need a lead-in, or a line to themselves."""
    before, after, lead = tokens[: answer.start], tokens[answer.end :], around.lead
    is_name = answer.end - answer.start == 1 and tokens[answer.start].on("player")
    match answer.form:
        case "rank" if not is_name or any_on(lead, "articles", "verbs"):
            alone = only(before, "fillers", "greetings", "everyone", "player") and only(after, "polite")
            return alone or any_on(lead, "verbs", "articles") or any(token.on("trails") for token in around.trail[:1])
        case "rank":
            return False
        case "wordlike":
            return any_on(lead, "verbs") or not any(token.key == "!" for token in after)
        case "skip" if any_on(lead, "subjects", "leads") or tokens[answer.start].key.startswith("ill "):
            return True
        case "skip":
            return only([*before, *after], "fillers", "polite", "trails", "greetings", "stuck")
        case "stuck":
            return only([*before, *after], "fillers", "trails", "subjects", "greetings", "everyone", "skip")
        case "weak_word":
            rest = [token for token in (*before, *after) if not token.on("weak_yes", "weak_accept", "weak_no")]
            twice = len(rest) < len(tokens) - 1
            return only(
                rest, "fillers", "polite", "greetings", "everyone", "player", "trails", "thanks" if twice else ""
            )
    return not is_name or any_on(lead, "verbs", "subjects") or not any_on(before, "word")


def _clauses(tokens: Sequence[Token]) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        if token.on(*ENDS_CLAUSE):
            clauses.append([])
        else:
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]
