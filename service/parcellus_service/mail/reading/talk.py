"""What of a reply may go to the other two players. Passing on text is a way to leak, so doubt keeps it back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parcellus_engine.rules.actions import Give
from parcellus_engine.rules.prompt import AcceptOrDecline

from .certainty import Verdict, is_courtesy, is_for_us
from .commands import Rename, TypedMove, Unclear
from .language import Language, Token, any_on, only
from .meaning.cards import terms_in
from .meaning.senses import Sense, players_in, words_for
from .meaning.setting import COURTESIES, ENDS_CLAUSE
from .plain import excerpt, words_of
from .secrets import has_secret, without_secrets
from .situation import Situation
from .typed import closings
from .typed.closings import Sender

MOST_TALK = 500
_FEW_WORDS = 3
_SHORT = 5
_SHOWN = 20
_MOST_LOOKED_AT = 10 * MOST_TALK
_SENTENCE_END = re.compile(r"[.!]")


@dataclass(frozen=True, slots=True)
class Talk:
    passed: str = ""
    kept_back: str = ""
    said: str = ""


def talk_in(verdict: Verdict, situation: Situation, sender: Sender) -> Talk:
    words, players = words_for(situation), players_in(situation)
    unclear = isinstance(verdict.outcome, Unclear)
    dealt = not isinstance(situation.asked, AcceptOrDecline) and bool(situation.asked or situation.hand)
    passed: list[str] = []
    kept: list[str] = []
    said: list[str] = []
    ended = signed_off = False
    for at, sense in enumerate(verdict.senses):
        if sum(map(len, passed + kept)) > _MOST_LOOKED_AT:
            break
        line = sense.line
        if sense.said:
            safe = situation.fingerprints and not line.has_ours and not has_secret(sense.said, situation)
            for texts in (passed, said) if safe else (kept,):
                texts.append(sense.said)
            continue
        if line.signed:
            # A signature is not missed, but a postscript would be.
            kept += [line.text] if any_on(sense.tokens[:1], "postscripts") and not unclear else []
            continue
        ended = ended or signed_off
        if (farewell := closings.farewell_at(sense.tokens, players)) is not None:
            above = replace(line, text=line.text[: sense.tokens[farewell].start].strip())
            sense, signed_off = replace(sense, line=above, tokens=sense.tokens[:farewell]), True
        text = "" if _is_formality(verdict, at) else " ".join(_beside_the_answer(sense, words))
        if isinstance(verdict.outcome, Unclear):
            # The answer shows the unclear words themselves.
            shown = sense.claims or text[:_SHOWN] in verdict.outcome.words
            kept += [] if shown or closings.looks_like_a_title(text, words, players) else [text]
            continue
        if not text:
            continue
        titled = not sense.claims and (at or not verdict.outcome) and closings.looks_like_a_title(text, words, players)
        titled = titled and not any_on(sense.tokens[:1], "greetings")
        # "Happy Birthday Gran" looks like the start of a signature too.
        if titled and not ended and len(words_of(text)) > 1 and not words.has("companies", text):
            kept.append(text)
        ended = ended or line.past_quote or bool(titled) or _is_personal(text, sender, players, words)
        private = line.has_ours or has_secret(text, situation) or _may_tell_cards(text, sense, words)
        private = private or is_for_us(sense, words) or (dealt and _may_describe_cards(text, sense, words))
        silent = situation.strangers or not situation.fingerprints
        if not titled:
            (kept if ended or private or silent else passed).append(text)
    whole = _printable(passed)
    talk = _cut(whole)
    kept += [whole[len(talk) :].strip()] if talk != whole else []
    return Talk(talk, excerpt(*(without_secrets(text, situation) for text in kept)), _cut(_printable(said)))


def _is_formality(verdict: Verdict, at: int) -> bool:
    """A command, a greeting or a sign-off, in words that we may not know."""
    sense = verdict.senses[at]
    if _greets_someone(verdict, at):
        return False
    if is_courtesy(sense) or (sense.request and sense.request == verdict.outcome):
        return True
    above_name = any(below.line.signed for below in verdict.senses[at + 1 : at + 2])
    short = sense.line.text.endswith(",") and len(words_of(sense.line.text)) <= _FEW_WORDS
    return short and (not at or above_name)


def _greets_someone(verdict: Verdict, at: int) -> bool:
    """A greeting that heads a letter is a form. Under the move, or as the whole reply, it is meant for its reader."""
    sense = verdict.senses[at]
    if sense.request or not any_on(sense.tokens[:1], "greetings"):
        return False
    alone = not verdict.outcome and all(it is sense or it.line.signed for it in verdict.senses[: _SHORT + 1])
    named = not only(sense.tokens, "greetings", "everyone", "thanks", "fillers", "and")
    return (alone and named) or any(above.claims for above in verdict.senses[max(at - _SHORT, 0) : at])


def _is_form_of_address(part: Sequence[Token], before: Sequence[Token], words: Language) -> bool:
    said = [token for token in part if token.on("word")]
    if words.is_just("forms_of_address", " ".join(token.text for token in said)):
        return True
    if len(said) != 1 or said[0].kinds != {"word"} or not said[0].text.istitle():
        return False
    # Only a name has its capital after a comma.
    after_comma = any(
        token.key == "," and token.end >= said[0].start - 1 for token in before if token.start < said[0].start
    )
    return after_comma or said[0].key.endswith(words.endings.get("pet_names", ()))


def _beside_the_answer(sense: Sense, language: Language) -> Iterator[str]:
    """The parts of the line that are left when the stated answer and any greeting are cut out."""
    tokens, text = sense.tokens, sense.line.text
    spans = sorted((claim.span for claim in sense.claims if claim.span), key=lambda span: span.start)
    if not spans:
        yield from [text] if any_on(tokens, "word", "emoji") else []
        return
    starts, ends = [0, *(span.stop for span in spans)], [*(span.start for span in spans), len(tokens)]
    for start, end in zip(starts, ends, strict=True):
        part = _trimmed(tokens[start:end], before_answer=end < len(tokens))
        to_someone = any_on(part, "player") and (any_on(part, "openers") or not only(part, *COURTESIES))
        greets = end == len(tokens) and any_on(part[:1], "greetings") and any_on(part[1:], "word")
        if _is_form_of_address(part, tokens[start:end], language):
            continue
        if (
            to_someone
            or greets
            or not only(
                part,
                *COURTESIES,
                "verbs",
                "subjects",
                "leads",
                "prepositions",
                "trails",
                "last_verbs",
                "farewells",
                "joiners",
            )
        ):
            words = text[part[0].start : part[-1].end]
            yield words if words.count("(") == words.count(")") or ":" in words else words.rstrip(")")


def _trimmed(tokens: Sequence[Token], before_answer: bool) -> Sequence[Token]:
    start, end = 0, len(tokens)
    while start < end and not tokens[start].on("word"):
        start += 1
    while before_answer and start < end and tokens[end - 1].on("pause", "colon", "joiners", "tie"):
        end -= 1
    clause = next((at for at in range(start, end) if tokens[at].on(*ENDS_CLAUSE)), end)
    if before_answer and any_on(tokens[start:end][:1], "greetings") and only(tokens[start:clause], *COURTESIES, "and"):
        start = clause + 1
    return tokens[start:end]


def _is_personal(text: str, sender: Sender, players: frozenset[str], words: Language) -> bool:
    own = Sender(sender.names - players, sender.initials)
    return closings.names_the_sender(text, own) or closings.has_contact(text, words)


def _may_tell_cards(text: str, sense: Sense, words: Language) -> bool:
    tokens = words.tokens(text)
    named = terms_in(tokens, words)
    # "As" is a card where the reader took it for one.
    wordlike = any(claim.answer.form == "wordlike" and not claim.span for claim in sense.claims)
    return wordlike or isinstance(sense.request, Rename) or any(not term.wordlike for term in named)


def _may_describe_cards(text: str, sense: Sense, words: Language) -> bool:
    """Without naming any, as "nothing but reds" does."""
    moves = [claim.answer.move for claim in sense.claims if claim.span]
    gives = any(isinstance(move, TypedMove) and isinstance(move.action, Give) for move in moves)
    if words.has("hands", text) or (gives and _may_describe_gift(text, words)):
        return True
    return words.has("hints", text) and (bool(moves) or len(words_of(text)) <= _SHORT or words.has("holders", text))


def _may_describe_gift(text: str, words: Language) -> bool:
    if len(text) > MOST_TALK:
        return words.has("gifts", text)
    sentences = (it for it in _SENTENCE_END.split(text) if not words.is_just("to_the_table", it))
    clauses = (it for sentence in sentences for it in sentence.split(",") if not words.is_just("to_the_table", it))
    return any(words.has("gifts", clause) for clause in clauses)


def _printable(texts: Sequence[str]) -> str:
    return "".join(letter for letter in " ".join(texts) if letter.isprintable() or letter == "\u200d").strip()


def _cut(text: str) -> str:
    if len(text) <= MOST_TALK:
        return text
    return text[: MOST_TALK + 1].rpartition(" ")[0] or text[:MOST_TALK]
