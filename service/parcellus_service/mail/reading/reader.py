"""A reply read in three steps: what was typed, what that could mean, and whether it is certain."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import tee

from parcellus_engine.rules.actions import Accept, Decline

from .books import book_codes
from .certainty import Verdict, verdict_on, verdict_on_a_start
from .club_topics import topic_of
from .commands import Reading, TypedMove, Unclear, Word, YesOrNo
from .language import any_on
from .meaning.senses import senses_of, words_for
from .secrets import is_our_link, without_secrets
from .situation import Situation
from .talk import talk_in
from .typed.closings import sender_called
from .typed.lines import Line, typed_lines

_LONGEST_ANSWER = 100
_YES_NO_OR_STOP = (TypedMove(Accept()), TypedMove(Decline()), YesOrNo(True), YesOrNo(False), Word("stop"))


def read_reply(versions: Iterable[str], situation: Situation, from_name: str | None, own_address: str) -> Reading:
    """`versions` are the plain text and then the HTML as text. The next is read if one has no answer in it."""
    others = [code for code in book_codes() if code not in situation.languages] if situation.newcomer else []
    first, *copies = tee(versions, 1 + len(others))
    reading, _ = _read(first, situation, from_name, own_address)
    # A doubt that was understood must not be lost in a language that does not know its words.
    if reading.command or (reading.unclear and reading.unclear.doubt not in ("not_understood", "blank")):
        return reading
    found = []
    for code, copy in zip(others, copies, strict=True):
        guessed = replace(situation, languages=(code, "en"))
        other, verdict = _read(copy, guessed, from_name, own_address)
        if other.command in _YES_NO_OR_STOP and _shows_its_language(verdict, guessed):
            found.append(replace(other, language=code))
    return found[0] if len(found) == 1 else reading


def _shows_its_language(verdict: Verdict, situation: Situation) -> bool:
    """A sign, a letter or a word that English has too could be anyone's."""
    words = words_for(situation)
    keys = (key for it in verdict.senses if not it.line.signed for token in it.tokens for key in token.key.split())
    own = (key for key in keys if key in words.own_words and key not in words.other_words)
    return any(len(key) > 1 and key.isalpha() and not words.is_just("anyones", key) for key in own)


def _read(
    versions: Iterable[str], situation: Situation, from_name: str | None, own_address: str
) -> tuple[Reading, Verdict]:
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
        return Reading(topic), verdict
    if not (situation.in_club or verdict.away) and words.has("going_away", f"{talk.passed} {talk.kept_back}"):
        topic = "absence"
    return Reading(command, unclear, verdict.away, talk.passed, talk.kept_back, talk.said, topic), verdict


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
