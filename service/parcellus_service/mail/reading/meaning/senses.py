"""Each typed line with all that it could mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from parcellus_engine.rules.prompt import AcceptOrDecline, GiveThree, PlayOrPass

from ..commands import Away, Doubt, Mute, Word
from ..language import Language, Token, any_on, language, only
from ..plain import LINK, key_of, keys_of
from ..situation import Situation
from ..typed.lines import Line
from .answers import GIFT, Answer, moves_in, yes_or_no_in
from .cards import settled, terms_in
from .requests import Request, absence_in, request_in, said_in
from .setting import COURTESIES, setting_of
from .short_clauses import is_paired
from .stating import ends_its_clause, is_doubted_late, stated_span
from .top_card import with_top_set_aside
from .unknown_words import answers_something_else, span_among_unknown

# Beyond so many in a line, or so many lines, answers are only named. That keeps a huge reply cheap.
_MOST_WEIGHED = 8
_MOST_LINES_WEIGHED = 60
_WRAPPED = 55
_LONGEST_JOINED = 1000
_LIST_MARK = re.compile(r"(?<!\S)(?:\(?(?:[1-3a-c]|i{1,3})[).:](?!\d\d\b)|#[1-3])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Claim:
    """An answer in a line. `span` has the tokens that state it, and is None if it is only named."""

    answer: Answer
    span: range | None


@dataclass(frozen=True, slots=True)
class Sense:
    """`line` is without its absence, and `tokens` are of that."""

    line: Line
    tokens: Sequence[Token] = ()
    claims: Sequence[Claim] = ()
    request: Request | None = None
    away: Away | Doubt | None = None
    said: str = ""


def words_for(situation: Situation) -> Language:
    sections = {PlayOrPass: ("play",), GiveThree: ("give",), AcceptOrDecline: ("yes_or_no", "invitation")}
    if situation.in_club:
        return language(situation.languages, in_club=True)
    return language(situation.languages, *sections.get(type(situation.asked), ()), in_season=situation.in_season)


def load_words(codes: tuple[str, ...]) -> None:
    """Do now the work of the first reply to each sort of mail, for a player who has these languages."""
    language(codes, in_club=True)
    for sections in ((), ("play",), ("give",), ("yes_or_no", "invitation")):
        language(codes, *sections, in_season=False)


def players_in(situation: Situation) -> frozenset[str]:
    names = (*situation.other_names, situation.receiver_name or "")
    return words_for(situation).cases(key for name in names for key in keys_of(name) if key.isalnum())


def senses_of(lines: Sequence[Line], situation: Situation) -> list[Sense]:
    words, players = words_for(situation), players_in(situation) | set(keys_of(situation.own_name or ""))
    each = enumerate(_rejoined(lines, situation, words))
    return [_sense(line, situation, words, players, weighed=at < _MOST_LINES_WEIGHED) for at, line in each]


def as_yes_or_no(senses: Sequence[Sense], situation: Situation, *sections: str) -> list[Sense]:
    """The same lines, read as the answer to a question."""
    words, players = language(situation.languages, "yes_or_no", *sections), players_in(situation)
    each = ((sense, words.tokens(sense.line.text, players) if sense.tokens else []) for sense in senses)
    return [
        replace(sense, tokens=tokens, claims=_claims(tokens, list(yes_or_no_in(tokens, plain=True)), situation))
        for sense, tokens in each
    ]


def _sense(line: Line, situation: Situation, words: Language, players: frozenset[str], weighed: bool) -> Sense:
    def tokens_of(text: str) -> list[Token]:
        return words.tokens(LINK.sub(lambda link: "z" * len(link[0]), text), players)

    if isinstance(situation.asked, GiveThree) and len(_LIST_MARK.findall(line.text)) == GIFT:
        unlisted = _LIST_MARK.sub("", line.text).strip()
        if sum(bool(term.card) for term in terms_in(tokens_of(unlisted), words)) == GIFT:
            line = replace(line, text=unlisted)
    tokens = tokens_of(line.text)
    if not line.signed:
        if said := said_in(line.text, tokens):
            return Sense(line, said=said)
        request = request_in(line.text, tokens, words)
        two_ways = any_on(tokens, "passes_too") and only(tokens, "passes_too", *COURTESIES)
        if isinstance(request, Word) and isinstance(situation.asked, PlayOrPass) and two_ways:
            return Sense(line, tokens)
        if isinstance(request, Mute):
            request = replace(request, name=_undeclined(request.name, situation, words))
        if request and (situation.fingerprints or not _is_bracketed(tokens, len(tokens) - 1)):
            return Sense(line, tokens, request=request)
    away = None
    absence = absence_in(line.text, tokens, words)
    if absence and (situation.fingerprints or not any(token.key in "()[]" for token in tokens)):
        away = absence.away
        if isinstance(away, Away):
            line = replace(line, text=f"{line.text[: absence.start]}. {line.text[absence.end :]}".strip(" .,"))
            tokens = tokens_of(line.text)
    tokens = with_top_set_aside(tokens, situation.asked, words)
    answers = list(moves_in(tokens, settled(terms_in(tokens, words), situation.hand), situation.asked))
    if isinstance(situation.asked, AcceptOrDecline):
        answers += yes_or_no_in(tokens, plain=not situation.question)
    return Sense(line, tokens, _claims(tokens, answers, situation, weighed and not is_starred(line.text)), away=away)


def _undeclined(typed: str, situation: Situation, words: Language) -> str:
    """The name of the only player of whom it is a form, or else as it was typed."""
    called = [name for name in situation.other_names if words.key(typed) in words.cases([key_of(name)])]
    return called[0] if len(called) == 1 and key_of(called[0]) != key_of(typed) else typed


def _claims(tokens: Sequence[Token], answers: list[Answer], situation: Situation, weighed: bool = True) -> list[Claim]:
    if not weighed or len(answers) > _MOST_WEIGHED:
        return [Claim(answer, None) for answer in answers]
    claims, words = [], words_for(situation)
    paired = [one for pair in pairwise(answers) if is_paired(tokens, *pair) for one in pair]
    for answer in answers:
        span = stated_span(tokens, answer)
        around = setting_of(tokens, answer)
        if words.is_strict_about([*around.prefix, *around.lead, *around.own, *around.trail, *around.suffix]):
            span = None if is_doubted_late(tokens, answer) else span
        # With no fingerprint, the unknown words could be our own.
        elif not span and situation.fingerprints:
            span = span_among_unknown(tokens, answer, situation.asked, words)
        if answer in paired or answers_something_else(tokens, answer, words):
            claims.append(Claim(answer, None))
            continue
        if not situation.fingerprints and _is_bracketed(tokens, answer.start):
            if any(token.key in "[]" for token in tokens):
                continue
            span = None
        everyday = answer.form in ("skip", "stuck", "word", "weak_word")
        if span or not everyday or ends_its_clause(tokens, answer):
            claims.append(Claim(answer, span))
    return claims


def is_starred(text: str) -> bool:
    """As "*KC" is, which corrects something and states nothing."""
    return text.count("*") == 1 and "*" in (text[0], text[-1])


def _is_bracketed(tokens: Sequence[Token], at: int) -> bool:
    """The first release put brackets round whatever could be taken for a command. Wrapping may have parted them."""
    before = [token.key for token in tokens[:at] if token.key in "()[]"]
    after = [token.key for token in tokens[at:] if token.key in "()[]"]
    return before[-1:] in (["("], ["["]) or after[:1] in ([")"], ["]"])


def _rejoined(lines: Sequence[Line], situation: Situation, words: Language) -> Iterator[Line]:
    """With each sentence that was wrapped, and a gift that has a line for each card, on one line."""
    held: Line | None = None
    last, listed = "", 0
    for line in lines:
        joins = False
        cards = _cards_alone(line.text, words) if isinstance(situation.asked, GiveThree) else 0
        if held and held.signed == line.signed and len(held.text) < _LONGEST_JOINED:
            if listed and cards and listed + cards <= GIFT:
                joins = True
                held, line = (replace(part, text=_unlisted(part.text)) for part in (held, line))
            else:
                joins = line.follows and _runs_on(last, line.text, words)
        last, listed = line.text, cards + listed if joins else cards
        if held and joins:
            held = replace(held, text=f"{held.text} {line.text}", has_ours=held.has_ours or line.has_ours)
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _unlisted(text: str) -> str:
    """Without the bullet or number of an item in a list."""
    return text[mark.end() :].strip() if (mark := _LIST_MARK.match(text)) else text.lstrip("-–•* ")


def _cards_alone(text: str, words: Language) -> int:
    """How many cards the line has, if it has nothing else but a lead-in."""
    tokens = words.tokens(_unlisted(text[:_WRAPPED]))
    terms = terms_in(tokens, words)
    rest = [token for at, token in enumerate(tokens) if not any(term.start <= at < term.end for term in terms)]
    alone = only(rest, "articles", "and", "subjects", "verbs", "player", "polite") and len(text) <= _WRAPPED
    return len(terms) if alone and all(term.card for term in terms) else 0


def _runs_on(above: str, text: str, words: Language) -> bool:
    ending, beginning = words.tokens(above[-_WRAPPED:])[-1:], words.tokens(text[:_WRAPPED])
    if any_on(ending, "colon"):
        return not any_on(beginning[:1], "say")
    if not any_on(ending, "word") and not any_on(beginning[:1], "then", "auto"):
        return above.endswith(",") and any_on(words.tokens(above[:_WRAPPED])[:1], "conditions", "times")
    if any_on(beginning[:1], "say", "objections") and len(above) < _WRAPPED:
        return False
    if any_on(beginning[:1], "continuing") and (text[0].islower() or any_on(beginning[:1], "then", "auto")):
        return True
    if any(token.on("dangling") or (token.on("negations") and not token.on("objections")) for token in ending):
        return True
    if any_on(words.tokens(above[:_WRAPPED])[:1], "conditions"):
        return True
    return len(above) >= _WRAPPED and text[0].islower() and len(beginning) > 1
