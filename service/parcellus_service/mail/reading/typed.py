"""The lines that the sender typed, and the one command among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import greetings
from .commands import Command, Doubt, Unclear
from .grammar import is_bare, names_a_move, plain, read_line
from .quoting import above_marker, begins_copy, past_marked_copy

_MOST_LINES = 1000
_LONGEST_LINE = 400
_EXCERPT = 80
_UNFINISHED = re.compile(r"(?:\b(?:then|of|and)|^(?:play|give):?)$", re.IGNORECASE)
_CONTINUED = re.compile(r"(?:and |then\b|of )", re.IGNORECASE)
_INITIALS = re.compile(r"[a-z] ?[a-z]\W*", re.IGNORECASE)

NOTHING = "Nothing was typed above the quoted mail."
NO_COMMAND = "That is not one of the replies that the game knows."
MENTION = "That mentions a move but may not mean it. Put the move on the first line, with nothing else."
SIGNED = "Nothing under a sign-off is read, as it may be your initials. Put the move on the first line."
TWO = "That is two different replies. Send one at a time."
TAKEN_BACK = "A later line seems to change that. Send just the one that you mean."
MAYBE_INITIALS = 'That may be your initials. If it is a card, put "play" before it.'


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    above: str
    """The line before it, or nothing if it begins a paragraph."""
    at_top: bool
    """Whether it is the first of the body, where no program puts a signature."""


def read_text(text: str, sender_name: str | None = None) -> Command | Unclear:
    """`text` has its quote blocks `folded`."""
    lines = [plain(line[:_LONGEST_LINE]) for line in above_marker(text).split("\n", _MOST_LINES)[:_MOST_LINES]]
    top, *below = _passages(lines)
    initials = "".join(word[0] for word in (sender_name or "").upper().replace(",", " ").split())
    own = {initials[:1] + initials[-1:], initials[-1:] + initials[:1]} if len(initials) > 1 else set()
    lower = [line for passage in below for line in passage]
    return _command(top, own) or _command(top + lower, own) or _why_none(top + lower)


def _passages(lines: list[str]) -> Iterator[list[_Line]]:
    """What is typed above the first quote, then below each. A sign-off is the last line of all."""
    passage: list[_Line] = []
    at: int | None = 0
    above, in_signature = "", False
    while at is not None and at < len(lines) and lines[at] not in ("--", "—", "__"):
        line = lines[at]
        if line and begins_copy(lines, at):
            yield passage
            passage, above, in_signature = [], "", False
            at = past_marked_copy(lines, at)
            continue
        in_signature = in_signature or greetings.names_the_device(line)
        if line and not in_signature:
            if above and _is_one_move(above, line):
                begun = passage.pop()
                line = f"{above} {line}"
                passage.append(_Line(line, begun.above, begun.at_top))
            else:
                passage.append(_Line(line, above, at == 0))
            if greetings.is_sign_off(line):
                break
        above = "" if in_signature else line
        at += 1
    yield passage


def _is_one_move(above: str, line: str) -> bool:
    """Whether a move was broken over two lines."""
    if len(above) > _LONGEST_LINE or not (_UNFINISHED.search(above) or _CONTINUED.match(line)):
        return False
    try:
        return read_line(f"{above} {line}") is not None
    except Doubt:
        return names_a_move(line)


def _command(lines: list[_Line], own_initials: set[str]) -> Command | Unclear | None:
    found: dict[Command, str] = {}
    first, settled = True, ""
    for line in lines:
        text = line.text
        if found and greetings.takes_back(text, names_a_move(text)):
            return _unclear(TAKEN_BACK, *found.values(), text)
        if is_bare(text):
            if first and text in own_initials and not line.at_top:
                return _unclear(MAYBE_INITIALS, text)
            # Cards further down are never played, but they cast doubt unless they could be initials.
            if not first and (not found or _INITIALS.fullmatch(text)):
                continue
        if not first and text.lower() == "unsubscribe":
            continue  # A link in a company's footer.
        command = None
        if line.above == settled or not greetings.runs_on(line.above, text):
            try:
                command = read_line(text)
            except Doubt as doubt:
                return _unclear(str(doubt), text)
        if command:
            found.setdefault(command, text)
        if command or _is_greeting(text):
            settled = text
        first = first and not command and _is_greeting(text)
    if len(found) > 1:
        return _unclear(TWO, *found.values())
    return next(iter(found), None)


def _is_greeting(line: str) -> bool:
    whom = greetings.greeted(line)
    return whom is not None and not names_a_move(whom)


def _why_none(lines: list[_Line]) -> Unclear:
    texts = [line.text for line in lines]
    if mentions := [text for text in texts if names_a_move(text)]:
        return _unclear(MENTION, *mentions)
    if texts and greetings.is_sign_off(texts[0]):
        return _unclear(SIGNED, *texts)
    return _unclear(NO_COMMAND if texts else NOTHING, *texts)


def _unclear(why: str, *lines: str) -> Unclear:
    typed = "".join(letter if letter.isprintable() else "?" for letter in " / ".join(lines)[: _EXCERPT + 1])
    return Unclear(why, typed if len(typed) <= _EXCERPT else typed[: _EXCERPT - 1] + "…")
