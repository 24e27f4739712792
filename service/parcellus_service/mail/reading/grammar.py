"""One line as a command. The whole line must be the command, but for courtesies; none is taken in brackets."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import get_args

from parcellus_client.cards import AmbiguousCard, CardError, read_cards
from parcellus_client.durations import DurationError, read_duration
from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play

from .commands import Away, Command, Keyword, Rename, TypedMove, Word
from .greetings import without_courtesies

_FIXED: dict[str, Command] = {
    **dict.fromkeys(("yes", "accept", "yes accept", "yes i accept"), TypedMove(Accept())),
    **dict.fromkeys(("no", "decline", "no decline", "no i decline"), TypedMove(Decline())),
    "pass": TypedMove(Pass()),
    "pass all": TypedMove(Pass(), ()),
    "unsubscribe": Word("stop"),
    **{word: Word(word) for word in get_args(Keyword)},
}
# Every command has one of these words, or a suit.
COMMAND_WORDS = frozenset(phrase.split()[0] for phrase in _FIXED) | {"name", "away"}

_LONGEST_LINE = 300
_PLAIN: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\xad\ufe0e\ufe0f\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\ufffc")),
    **dict.fromkeys(map(ord, "`‘’‚‹›"), "'"),
    **dict.fromkeys(map(ord, "“”„«»「」"), '"'),
    **dict(zip(map(ord, "、。"), ",.", strict=True)),
}
_DRESSED = re.compile(r"""["' ]*+(?P<bold>[*_]?)(?P<core>.*?)(?P=bold)["' ]*+(?:\.|!++|,)?["' ]*+""")
_VERB = re.compile(r"(play|give):? (?:the )?")
# Far more than is allowed, but little enough to add to a date.
_LONGEST_ABSENCE = timedelta(weeks=9999).total_seconds()
_NAME = re.compile(r"name [\"']?([^\s\"'()\[\]{}<>?!,:;@]++(?: [^\s\"'()\[\]{}<>?!,:;@]++){0,3})", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"(?:is|was|of|the|a|an|and|or|for|your|my|me|it|that|this|one|any|change[ds]?|to|in)\b(?![.-]\w)|.*…"
)
_LIKE_A_CARD = re.compile(r"(?:\d\d?|[jqka])(?: ?[♣♦♥♠]|[cdhs]\b)|[♣♦♥♠]|\w+ of (?:club|diamond|heart|spade)")
_MENTION = re.compile(
    r"\b(?:(?:9|10|[jqk])[cdhs]|a[cd]|(?-i:A[HS])|pass|of (?:club|diamond|heart|spade)s)\b|[♣♦♥♠]", re.IGNORECASE
)


class Doubt(ValueError):
    """The line is meant as a command, but it is not certain which. The message is for the player."""


def plain(text: str) -> str:
    """Without the differences that do not show, or that a keyboard makes unasked."""
    return " ".join(text.translate(_PLAIN).split())


def read_line(line: str) -> Command | None:
    """`line` is `plain`. None if it is only talk."""
    if len(line) > _LONGEST_LINE or ".." in line:
        return None
    core = _core(line)
    words = core.lower()
    if fixed := _FIXED.get(words.replace(", ", " ")):
        return fixed
    if words == "ah" and core != "AH" and (line == "Ah!" or " " in line):
        raise Doubt('"Ah" may be just a word. For the ace of hearts, write "play AH".')
    if words.startswith("name "):
        found = _NAME.fullmatch(core)
        return Rename(found[1]) if found and not _NOT_A_NAME.match(found[1]) and words[5:8] != "is " else None
    if words == "away" or re.match(r"away (?:for )?(?:\d|\w+ (?:hour|day|week))", words):
        return _away(words)
    return _move(words)


def is_bare(line: str) -> bool:
    """Whether the line is cards and nothing else, as someone's initials may be."""
    return len(line) <= _LONGEST_LINE and is_cards(_core(line))


def is_cards(text: str) -> bool:
    try:
        read_cards(text)
    except CardError as error:
        return isinstance(error, AmbiguousCard)
    return True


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


def _move(words: str) -> TypedMove | None:
    first, *later = re.split(r",? (?:and )?then\b[,:]? ?", words)
    verb = _VERB.match(first)
    named = first[verb.end() :] if verb else first
    if first == "pass":
        return TypedMove(Pass(), _order(later))
    if not is_cards(named) and not (verb and _LIKE_A_CARD.match(named)) and not re.fullmatch(r"\d\d?[cdhs♣♦♥♠]", named):
        return None
    cards = _cards(named)
    wanted = verb[1] if verb else None
    if len(cards) == 1 and wanted != "give":
        return TypedMove(Play(cards[0]), _order(later))
    if len(cards) != 3 or wanted == "play":
        count = "one card" if len(cards) == 1 else f"{len(cards)} cards"
        raise Doubt(f"That is {count}. It takes one to play, and three to give.")
    if later:
        raise Doubt('"then" goes with playing a card, not with giving.')
    return TypedMove(Give(cards))


def _order(steps: list[str]) -> tuple[str, ...] | None:
    if not steps:
        return None
    # Every order ends in passing.
    if steps[-1] in ("pass", "pass all"):
        steps = steps[:-1]
    return _cards(" ".join(step.removeprefix("play ") for step in steps)) if steps else ()


def _cards(text: str) -> tuple[str, ...]:
    try:
        cards = read_cards(text)
    except CardError as error:
        raise Doubt(str(error)) from None
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise Doubt(f"{twice} is there twice.")
    return tuple(cards)
