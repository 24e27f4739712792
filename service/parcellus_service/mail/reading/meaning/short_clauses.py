"""Whether a short clause states its one legal move in words that we do not know, as "I elect to pass" does.

It does unless something doubts it, or the words make a remark about it, or a name of it as in "a bus pass".
"""

from collections.abc import Sequence

from parcellus_engine.rules.prompt import GiveThree, PlayOrPass, Prompt

from ..language import Language, Token, any_on, only
from .answers import Answer
from .setting import BEFORE, COURTESIES, ENDS_CLAUSE, UNSETTLING, Setting, text_of

_LONGEST_SIDE = 6
_MOST_UNKNOWN = 3


def states_it(around: Setting, answer: Answer, asked: Prompt | None, words: Language) -> bool:
    if answer.form not in ("card", "pass") or not isinstance(asked, PlayOrPass | GiveThree):
        return False
    if max(len(around.prefix), len(around.suffix)) > _LONGEST_SIDE or any_on(around.prefix, "relatives", "wholes"):
        return False
    if any_on([*around.earlier, *around.later], *UNSETTLING) or any_on([*around.prefix, *around.lead], "other_verbs"):
        return False
    if words.has("telling", text_of([*around.earlier, *around.prefix, *around.suffix])):
        return False
    return _opens(around, answer, asked, words) and _closes(around, answer, words)


def is_polite_request(around: Setting, answer: Answer, words: Language) -> bool:
    """As "Could you put the KC down for me?" is, but not "Can you play KC on that?"."""
    if answer.form not in ("card", "pass") or len(around.prefix) != 1 or not around.prefix[0].on("requests"):
        return False
    if around.suffix or not only([*around.earlier, *around.later], *COURTESIES) or any_on(around.lead, "subjects"):
        return False
    acts = answer.form == "pass" or any_on(around.lead, "verbs")
    return acts and words.has("favours", text_of([*around.lead, *around.trail, *around.later]))


def makes_a_name(around: Setting, words: Language) -> bool:
    """As a code does with the word right after it, in "QC department", unless that is a known sort."""
    if len(around.own) > 1 or around.trail or not around.suffix:
        return False
    following = around.suffix[0]
    return not (following.on("asides", "onward") or following.key.endswith(words.endings["adverbs"]))


def is_paired(tokens: Sequence[Token], left: Answer, right: Answer) -> bool:
    """Whether two cards are joined by vague words, as in "AS followed by 9H". Only "then" makes an order."""
    if left.foreign or right.foreign or left.move == right.move or right.form != "card":
        return False
    gap = tokens[left.end : right.start]
    if left.form not in ("card", "rank", "pass") or len(gap) > _LONGEST_SIDE:
        return False
    plain = any_on(gap, "keeping", "reports", "negations", "subjects", "stuck", *ENDS_CLAUSE)
    return any_on(gap, "sequels") or not plain


def _opens(around: Setting, answer: Answer, asked: Prompt, words: Language) -> bool:
    before = [*around.prefix, *around.lead]
    while before and before[0].on("fillers", "polite", "joiners"):
        del before[0]
    top = asked.top.casefold() if isinstance(asked, PlayOrPass) else ""
    unknown = [t for t in before if not t.on(*BEFORE, "asides") and not t.key.endswith(words.endings["adverbs"])]
    unknown = [token for token in unknown if token.key != top]
    if any_on(before, "player", "everyone") and isinstance(asked, PlayOrPass):
        return False
    if not unknown:
        return answer.form == "pass" or any_on(before, "verbs") or only(before, "articles", "asides", "fillers")
    if only(unknown, "headlong") and any_on(around.lead, "particles"):
        # "Straight in with the KC"
        return answer.form == "card"
    if words.begins("titles", text_of(before)) and answer.form == "card":
        return len(before) <= 3 and any_on(before[-1:], "articles")
    determined = any(token.on("articles") or token.key in words.values["numbers"] for token in before[-2:-1])
    if determined and before[-1] is unknown[0]:
        # "A tactical pass", "the magnificent KC"
        describes = before[-1].on("manners") or before[-1].key.endswith(words.endings["adjectives"])
        return describes and (any_on(before, "verbs") or not any_on(before, "subjects"))
    if len(unknown) > _MOST_UNKNOWN or any(token.key.endswith(words.endings["reports"]) for token in unknown):
        return False
    if answer.form == "card" and any(token.key == top for token in before):
        # "Cover the JS with my QC"
        return any_on(around.lead[:1], "particles")
    return _is_a_deed(before, unknown[0], answer, words)


def _is_a_deed(before: Sequence[Token], verb: Token, answer: Answer, words: Language) -> bool:
    """Whether the first unknown word is what the sender does now, as in "I summon" and "Unleashing the"."""
    doing = verb.key.endswith(words.endings["doing"])
    after = before[before.index(verb) + 1 :]
    if answer.form == "pass" or (any_on(after[:1], "whereabouts") and any_on(after, "verbs")):
        # "I elect to pass", but not "I promise to pass" or "Itching to play the KC".
        return verb.on("deciding") and before[0].on("subjects", "deciding")
    # "Flying to KC", "I'm working with the QC" and "I'm eating KC" do nothing to a card.
    bare = doing and not after and answer.end - answer.start == 1
    if (bare or any_on(after, "whereabouts")) and not any_on(before, "verbs"):
        return False
    if before[0].on("subjects"):
        return doing or not before[0].on("being")
    return doing and verb is before[0]


def _closes(around: Setting, answer: Answer, words: Language) -> bool:
    if not around.suffix:
        return True
    first = around.suffix[0]
    if first.on("openers") or only(around.suffix, "asides", *COURTESIES):
        return True
    if len(around.suffix) == 1 and first.key.endswith(words.endings["adverbs"]):
        return True
    # "KC over the jack", but not "QC over budget".
    if around.suffix[1:] and not around.suffix[1].on("articles", "pronouns"):
        return False
    return answer.form == "card" and first.on("onward") and not any_on(around.suffix, "other_verbs", "player")
