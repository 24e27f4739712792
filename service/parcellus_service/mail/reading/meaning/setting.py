"""The clause and the sentence in which an answer stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..language import Token
from .answers import Answer

ENDS_SENTENCE = ("stop_sign", "query")
ENDS_CLAUSE = (*ENDS_SENTENCE, "pause", "colon", "dots", "emoji")
COURTESIES = ("fillers", "polite", "thanks", "greetings", "everyone", "player")
BEFORE = (*COURTESIES, "subjects", "leads", "prepositions", "verbs", "offers", "articles", "counts", "tie")
_AFTER = (*COURTESIES, "trails", "last_verbs", "tie")
DOUBTS = ("negations", "hedges", "asking", "times", "elsewhere", "keeping", "reports")
UNSETTLING = (*DOUBTS, "conditions", "takes_back", "corrections", "undecided", "but", "away")
FEW = 2


@dataclass(frozen=True, slots=True)
class Setting:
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


def setting_of(tokens: Sequence[Token], answer: Answer) -> Setting:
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
    while lead > clause and tokens[lead - 1].on(*BEFORE):
        lead -= 1
    while trail < end and tokens[trail].on(*_AFTER):
        trail += 1
    last = on(end, *ENDS_SENTENCE)
    while last < len(tokens) and tokens[last].on(*ENDS_SENTENCE):
        last += 1
    return Setting(
        tokens[back(clause, *ENDS_SENTENCE) : clause],
        tokens[clause:lead],
        tokens[lead : answer.start],
        tokens[answer.start : answer.end],
        tokens[answer.end : trail],
        tokens[trail:end],
        tokens[end:last],
    )


def clauses_in(tokens: Sequence[Token]) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        if token.on(*ENDS_CLAUSE):
            clauses.append([])
        else:
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def text_of(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)
