"""What a line asks for other than a move: a keyword, an absence, a name, a time zone, a language, a mute or `say`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import cast

from parcellus_client.durations import DurationError, read_duration

from ..commands import Away, Doubt, Keyword, Mute, Rename, SetLanguage, Word, Zone
from ..language import Language, Token, any_on, only
from .setting import COURTESIES, ENDS_CLAUSE, ENDS_SENTENCE

Request = Word | Rename | Zone | SetLanguage | Mute

# Far more than is allowed, but little enough to add to a date.
_LONGEST_ABSENCE = timedelta(weeks=9999).total_seconds()
_LONGEST_REQUEST = 300
_MOST_WORDS_IN_A_NAME = 3
_GLUED_LENGTH = re.compile(r"^(\d++)(?=[^\W\d])")


@dataclass(frozen=True, slots=True)
class Absence:
    """It takes up the characters from `start` up to `end`."""

    away: Away | Doubt
    start: int
    end: int


def said_in(text: str, tokens: Sequence[Token]) -> str:
    """What follows `say`."""
    if len(tokens) > 1 and tokens[0].on("say") and tokens[1].key != ",":
        said = text[tokens[0].end :].lstrip(": ")
        return (
            said[1:-1]
            if said[:1] == said[-1:] == '"' and said.count('"') == 2
            else said.removesuffix('"' * (text[0] == '"'))
        )
    return ""


def request_in(text: str, tokens: Sequence[Token], words: Language) -> Request | None:
    """The whole line must be the request, but for courtesies."""
    if len(text) > _LONGEST_REQUEST or any_on(tokens, "query", "dots"):
        return None
    tokens = _without_manners(tokens)
    if keyword := keyword_in(tokens, words):
        return keyword
    at = next((at for at, token in enumerate(tokens) if token.on("word") and not token.on(*COURTESIES)), None)
    if at is None or at + 1 == len(tokens):
        return None
    head, first = tokens[at], tokens[at + 1]
    value = text[head.end : tokens[-1].end].strip(" :,.\"'*")
    if head.on("name") and value and not first.on("colon") and not (first.on("not_names") and first.text.islower()):
        return Rename(value)
    if head.on("zone") and 0 < len(value.split()) < _MOST_WORDS_IN_A_NAME:
        return Zone(value)
    # "Language, Bob!" is a rebuke.
    if head.on("language") and len(value.split()) == 1 and first.key != "," and value[-1].isalpha():
        return SetLanguage(value)
    if head.on("mute", "unmute") and value and (first.on("player") or len(value.split()) < _MOST_WORDS_IN_A_NAME):
        return Mute(value.rstrip("!"), on=head.on("mute"))
    return None


def _without_manners(tokens: Sequence[Token]) -> Sequence[Token]:
    """Without "Hi Ann," before, whoever Ann is, and "thanks" or "good luck" after."""
    pause = next((at for at, token in enumerate(tokens[: _MOST_WORDS_IN_A_NAME + 1]) if token.on(*ENDS_CLAUSE)), None)
    if pause and tokens[0].on("greetings") and any_on(tokens[pause:], "word"):
        tokens = tokens[pause + 1 :]
    said = [at for at, token in enumerate(tokens) if token.on("word")]
    return tokens[: said[-1]] if len(said) > 1 and tokens[said[-1]].on("polite", "thanks", "wellwishes") else tokens


def keyword_in(tokens: Sequence[Token], words: Language) -> Word | None:
    said = [token for token in tokens if token.on("word")]
    keywords = words.values["keywords"]
    if (whole := " ".join(token.key for token in said)) in keywords:
        return Word(cast(Keyword, keywords[whole]))
    core = " ".join(token.key for token in said if not token.on(*COURTESIES) or token.key in keywords)
    return Word(cast(Keyword, keywords[core])) if core in keywords else None


def bare_name(text: str, words: Language) -> Rename | None:
    """The answer to "What shall we call you?". `words` has yes and no."""
    tokens = words.tokens(text[:_LONGEST_REQUEST])
    opening = max((at + 1 for at, token in enumerate(tokens) if token.on("introductions")), default=0)
    if any_on(tokens, "query") or not only(tokens[:opening], "introductions", *COURTESIES):
        return None
    rest = [token for token in tokens[opening:] if token.on("word")]
    while rest and rest[0].on("greetings", "thanks"):
        rest.pop(0)
    while rest and rest[-1].on("polite", "thanks", "fillers"):
        rest.pop()
    if not 0 < len(rest) <= _MOST_WORDS_IN_A_NAME:
        return None
    name = text[rest[0].start : rest[-1].end]
    # Will and May are on our lists, but as words that nobody sends alone.
    common = [token for token in rest if token.kinds - {"word", "leads", "dangling", "hedges", "verbs", "wordlike"}]
    unsure = any(token.on("hedges", "verbs", "leads") and not token.text.istitle() for token in rest)
    if common or unsure or words.has("everyday", name) or words.key(name) in words.values["keywords"]:
        return None
    return Rename(name) if all(letter.isalpha() or letter in " -.'" for letter in name) else None


def absence_in(text: str, tokens: Sequence[Token], words: Language) -> Absence | None:
    at = next((at for at, token in enumerate(tokens) if token.on("away")), None)
    if at is None:
        return None
    ahead = _length_before(tokens, at, words)
    start, end = at - len(ahead), at + 1
    while start and tokens[start - 1].on(
        "subjects", "leads", "prepositions", "fillers", "polite", "and", "postscripts", "being_away"
    ):
        start -= 1
    while end < len(tokens) and not (tokens[end].on(*ENDS_CLAUSE, "joiners") and not _is_within(tokens, end)):
        end += 1
    # "Bob is away", but not "KC away 2 weeks"
    subject = (
        tokens[start - 1 : start] if start and not any_on(tokens[start:at], "subjects", "being_away", "and") else []
    )
    if any(token.on("word") and not token.text.isupper() for token in subject) or any_on(
        tokens[end : end + 1], "query"
    ):
        return None
    sentence = tokens[max((i for i in range(at) if tokens[i].on(*ENDS_SENTENCE)), default=0) : end]
    if any_on(sentence, "conditions") or any_on(tokens[max(start - 1, 0) : start], "hedges", "negations", "times"):
        return None
    length = list(tokens[at + 1 : end])
    length = ahead if ahead and only(length, *COURTESIES) else length
    while length and length[-1].on(*COURTESIES, "wellwishes"):
        length.pop()
    counted = length[1:] if any_on(length[:1], "for") else length
    away = _away(text[counted[0].start : counted[-1].end], words) if counted else None
    ordered = start == at and (not length or length[0].on("for", "until") or length[0].key[0].isdigit())
    if away or (ordered and tokens[at].on("away") and " " not in tokens[at].key):
        return Absence(away or "away_length", tokens[start].start, tokens[end - 1].end)
    return None


def _length_before(tokens: Sequence[Token], at: int, words: Language) -> list[Token]:
    """In the languages that say "two weeks away"."""
    if not tokens[at].on("away_last") or at < 2 or tokens[at - 1].key not in words.values["units"]:
        return []
    return list(tokens[at - 2 - any_on(tokens[max(at - 3, 0) : at - 2], "for") : at])


def _is_within(tokens: Sequence[Token], at: int) -> bool:
    """As the point of "1.5d" and the sign of "-1d" are."""
    return any(token.start == tokens[at].end and token.key[0].isdigit() for token in tokens[at + 1 : at + 2])


def _away(length: str, words: Language) -> Away | None:
    count, _, unit = _GLUED_LENGTH.sub(r"\1 ", words.key(length)).rpartition(" ")
    count = count or ("1" if "lone_units" in words.kinds.get((unit,), ()) else "")
    count, hours = words.values["numbers"].get(count, count), words.values["units"].get(unit)
    if hours and count.isdecimal() and len(count) < 9:
        length = f"{int(count) * int(hours)}h"
    # Whoever writes "away 1m" in a letter may well mean a month, and would lose turns if it were taken for a minute.
    with suppress(DurationError):
        seconds = read_duration(length)
        if 0 < seconds <= _LONGEST_ABSENCE and not length.lower().endswith("m"):
            return Away(timedelta(seconds=seconds))
    return None
