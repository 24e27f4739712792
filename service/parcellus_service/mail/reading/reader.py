"""A reply read in three steps: what was typed, what that could mean, and whether it is certain."""

from collections.abc import Iterable
from dataclasses import replace

from .certainty import Verdict, verdict_on, verdict_on_a_start
from .club_topics import topic_of
from .commands import Reading, Unclear, Word
from .language import any_on
from .meaning.senses import senses_of, words_for
from .secrets import is_our_link, without_secrets
from .situation import Situation
from .talk import talk_in
from .typed.closings import sender_called
from .typed.lines import Line, typed_lines

_LONGEST_ANSWER = 100


def read_reply(versions: Iterable[str], situation: Situation, from_name: str | None, own_address: str) -> Reading:
    """`versions` are the plain text and then the HTML as text. The next is read if one has no answer in it."""
    sender, words = sender_called(situation.own_name, from_name), words_for(situation)
    sender = replace(sender, names=words.spellings(sender.names))
    verdict = Verdict(Unclear("blank"), [])
    for text in versions:
        lines, whole = typed_lines(
            text, situation.fingerprints, sender, own_address.lower(), words, lambda line: _is_answer(line, situation)
        )
        lines = [line for line in lines if not is_our_link(line.text, situation)]
        verdict = (verdict_on if whole else verdict_on_a_start)(senses_of(lines, situation), situation)
        if _has_an_answer(verdict):
            break
    talk = talk_in(verdict, situation, sender)
    outcome = verdict.outcome
    if isinstance(outcome, Unclear):
        outcome = replace(outcome, words=without_secrets(outcome.words, situation))
    command, unclear = (None, outcome) if isinstance(outcome, Unclear) else (outcome, None)
    grave = unclear is not None and unclear.doubt in ("may_stop", "may_resign")
    topic = topic_of(verdict.senses, words) if situation.in_club and not (command or grave) else None
    if isinstance(topic, Word):
        return Reading(topic)
    return Reading(command, unclear, verdict.away, talk.passed, talk.kept_back, talk.said, topic)


def _has_an_answer(verdict: Verdict) -> bool:
    acts = verdict.outcome is not None and not isinstance(verdict.outcome, Unclear)
    return acts or any(sense.claims or sense.said for sense in verdict.senses)


def _is_answer(text: str, situation: Situation) -> bool:
    """Whether the text is a move or a command, and no more."""
    if len(text) > _LONGEST_ANSWER:
        return False
    sense = senses_of([Line(text)], situation)[0]
    stating = {at for claim in sense.claims for at in claim.span or ()}
    rest = [token for at, token in enumerate(sense.tokens) if at not in stating]
    return bool(sense.request or sense.said) or (bool(stating or sense.away) and not any_on(rest, "word"))
