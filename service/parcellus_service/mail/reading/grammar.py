"""One line as a command. The whole line must be the command, but for courtesies; none is taken in brackets."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import get_args

from parcellus_client import moves
from parcellus_client.durations import DurationError, read_duration

from .commands import Away, Command, Doubt, Keyword, Rename, Word
from .greetings import without_courtesies
from .typed_move import is_cards, read_typed_move

_KEYWORDS = {"unsubscribe": Word("stop"), **{word: Word(word) for word in get_args(Keyword)}}
# Every command has one of these words, or a suit.
COMMAND_WORDS = frozenset({*_KEYWORDS, *(phrase.split()[0] for phrase in moves.ANSWERS), "pass", "name", "away"})

_LONGEST_LINE = 300
_PLAIN: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\xad\ufe0e\ufe0f\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\ufffc")),
    **dict.fromkeys(map(ord, "`‘’‚‹›"), "'"),
    **dict.fromkeys(map(ord, "“”„«»「」"), '"'),
    **dict(zip(map(ord, "、。"), ",.", strict=True)),
}
_DRESSED = re.compile(r"""["' ]*+(?P<bold>[*_]?)(?P<core>.*?)(?P=bold)["' ]*+(?:\.|!++|,)?["' ]*+""")
# Far more than is allowed, but little enough to add to a date.
_LONGEST_ABSENCE = timedelta(weeks=9999).total_seconds()
_NAME = re.compile(r"name [\"']?([^\s\"'()\[\]{}<>?!,:;@]++(?: [^\s\"'()\[\]{}<>?!,:;@]++){0,3})", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"(?:is|was|of|the|a|an|and|or|for|your|my|me|it|that|this|one|any|change[ds]?|to|in)\b(?![.-]\w)|.*…"
)
_MENTION = re.compile(
    r"\b(?:(?:9|10|[jqk])[cdhs]|a[cd]|(?-i:A[HS])|pass|of (?:club|diamond|heart|spade)s)\b|[♣♦♥♠]", re.IGNORECASE
)


def plain(text: str) -> str:
    """Without the differences that do not show, or that a keyboard makes unasked."""
    return " ".join(text.translate(_PLAIN).split())


def read_line(line: str) -> Command | None:
    """`line` is `plain`. None if it is only talk."""
    if len(line) > _LONGEST_LINE or ".." in line:
        return None
    core = _core(line)
    words = core.lower()
    if keyword := _KEYWORDS.get(words):
        return keyword
    if words == "ah" and core != "AH" and (line == "Ah!" or " " in line):
        raise Doubt('"Ah" may be just a word. For the ace of hearts, write "play AH".')
    if words.startswith("name "):
        found = _NAME.fullmatch(core)
        return Rename(found[1]) if found and not _NOT_A_NAME.match(found[1]) and words[5:8] != "is " else None
    if words == "away" or re.match(r"away (?:for )?(?:\d|\w+ (?:hour|day|week))", words):
        return _away(words)
    return read_typed_move(words)


def is_bare(line: str) -> bool:
    """Whether the line is cards and nothing else, as someone's initials may be."""
    return len(line) <= _LONGEST_LINE and is_cards(_core(line))


def names_a_move(line: str) -> bool:
    return bool(_MENTION.search(line))


def _core(line: str) -> str:
    return _undressed(without_courtesies(_undressed(line)))


def _undressed(text: str) -> str:
    found = _DRESSED.fullmatch(text)
    return found["core"] if found else text


def _away(words: str) -> Away:
    # Whoever writes "away 1m" in a letter may well mean a month, and would lose turns if it were taken for a minute.
    with suppress(DurationError):
        seconds = read_duration(words.removeprefix("away"))
        if 0 < seconds <= _LONGEST_ABSENCE and not words.endswith("m"):
            return Away(timedelta(seconds=seconds))
    raise Doubt('Say how long you will be away in hours, days or weeks, as in "away 7d".')
