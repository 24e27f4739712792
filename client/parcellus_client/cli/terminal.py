"""Everything that the command reads from a person or writes to one. All text is made harmless here."""

import contextlib
import io
import json
import os
import re
import select
import shlex
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TextIO

import click

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
CARD = re.compile(r"(?<![\w:.-])((?:9|10|[JQKA])[CDHS])(?![\w-])")
# Control and format characters, lone surrogates, and line and paragraph separators.
UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")


class Span(NamedTuple):
    """Text with the arguments of `click.style`."""

    text: str
    style: Mapping[str, Any]


def styled(text: str, **style: Any) -> Span:
    return Span(text, style)


def prepare() -> None:
    """Let no locale, and no byte typed, raise an error."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def in_colour(stream: TextIO | None) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def has_symbols() -> bool:
    return in_colour(sys.stdout) and sys.stdout.encoding.lower().startswith("utf")


def with_our_quotes(sentence: str) -> str:
    """The server's quotes are curly, and the command's own are straight in plain output."""
    return sentence if has_symbols() else sentence.replace("“", '"').replace("”", '"')


def columns() -> int:
    return max(30, min(shutil.get_terminal_size().columns - 1, 99))


def harmless(text: str) -> str:
    return "".join("?" if unicodedata.category(letter) in UNSAFE else letter for letter in text)


def for_shell(word: str) -> str:
    """For a command that is to be copied. Double quotes read better round an apostrophe, and work on Windows."""
    return f'"{word}"' if shlex.quote(word) != word and re.fullmatch(r"[\w .'’@+-]+", word) else shlex.quote(word)


def width(text: str) -> int:
    """The cells that `text` takes on a terminal."""
    shown = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def say(*parts: str | Span, err: bool = False) -> None:
    """Write one line."""
    stream = sys.stderr if err else sys.stdout
    colour = in_colour(stream)
    spans = (part if isinstance(part, Span) else Span(str(part), {}) for part in parts)
    line = "".join(
        click.style(harmless(text), **style) if colour and style else harmless(text) for text, style in spans
    )
    _write(stream, line.rstrip(" ") + "\n")


def prose(text: str, *, indent: str = "", names: Collection[str | None] = (), **style: Any) -> None:
    """Write a paragraph, wrapped on a terminal, with its cards drawn. A player called KC is among the `names`."""
    in_names = {card for name in names for card in CARD.findall(name or "")}
    for line in _wrapped(text, sys.stdout, indent):
        pieces = enumerate(CARD.split(line))
        say(*(card(piece) if at % 2 and piece not in in_names else Span(piece, style) for at, piece in pieces if piece))


def card(code: str) -> Span:
    """A card within a sentence."""
    face = code[:-1] + SYMBOLS.get(code[-1:], code[-1:]) if has_symbols() else code
    return styled(face, bold=True, fg="red" if code.endswith(("D", "H")) else None)


def card_row(codes: Iterable[str]) -> list[str | Span]:
    """Cards laid on the table: on white, so that black suits are black on any background."""
    row: list[str | Span] = []
    for code in codes:
        face, style = card(code)
        row += [styled(f" {face} ", fg=160 if style["fg"] else 16, bg=231) if in_colour(sys.stdout) else face, " "]
    return row


def complain(message: str) -> None:
    for line in _wrapped(message, sys.stderr):
        say(styled(line, fg="red"), err=True)


def _wrapped(text: str, stream: TextIO | None, indent: str = "") -> list[str]:
    if not is_terminal(stream):
        return [indent + text]
    # A path, URL or token must stay whole, to be copied.
    wrapper = textwrap.TextWrapper(columns(), indent, indent, break_long_words=False, break_on_hyphens=False)
    return wrapper.wrap(text)


def say_json(raw: Mapping[str, Any]) -> None:
    # ASCII only, so no escape sequence survives and any locale will do.
    _write(sys.stdout, json.dumps(raw, indent=2 if is_terminal(sys.stdout) else None) + "\n")


def say_bytes(content: bytes) -> None:
    """A file's UTF-8, unchanged unless a terminal would obey it."""
    if is_terminal(sys.stdout):
        for line in content.decode("utf-8-sig", "replace").splitlines():
            say(line)
    else:
        _write(sys.stdout, content)


def ask(prompt: str) -> str:
    """Read one line. Raises EOFError at the end of the input, or if nobody reads the output any more."""
    if sys.stdin is None or not is_read():
        raise EOFError
    prompt = harmless(prompt)
    if is_terminal(sys.stdin) and is_terminal(sys.stdout):
        with contextlib.suppress(ImportError):
            import readline  # It also gives `input` its editing keys.

            readline.set_startup_hook(lambda: readline.insert_text(_begun.pop() if _begun else ""))
        return input(prompt).strip()
    _write(sys.stdout, prompt)
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    say(line.strip())
    return line.strip()


@contextlib.contextmanager
def above_prompt(prompt: str) -> Iterator[None]:
    """For writing lines while `ask` waits on a terminal. What is typed so far is put back below them."""
    readline = sys.modules.get("readline")
    # Between two lines, some kinds of readline still hold the last one.
    typed = readline.get_line_buffer().rpartition("\n")[2] if readline else ""
    _write(sys.stdout, "\r\x1b[K" if readline and os.environ.get("TERM") != "dumb" else "\n")
    yield
    _write(sys.stdout, harmless(prompt + typed))


def agrees(question: str) -> bool:
    """Ask on standard error, which leaves standard output to `--json`."""
    _write(sys.stderr, "\n".join(_wrapped(f"{harmless(question)} [y/N]", sys.stderr)) + " ")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def can_overhear() -> bool:
    return sys.platform != "win32" and is_terminal(sys.stdin)


def overhear(seconds: float) -> str:
    """A line typed with no prompt, or nothing after `seconds`. Raises EOFError at the end of the input."""
    if not select.select([sys.stdin], [], [], seconds)[0]:
        return ""
    if line := sys.stdin.readline():
        return line.strip()
    raise EOFError


def drop_typeahead() -> None:
    """Forget what was typed during a wait: it cannot be an answer to a table that was not yet drawn.

    A `say` that is half typed is kept for the next prompt, or its last words could be read as a move.
    """
    if sys.platform != "win32" and is_terminal(sys.stdin):
        import termios

        # A line that has no end yet can be read only while the terminal does not gather lines.
        usual, by_key = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        by_key[3] &= ~termios.ICANON
        by_key[6][termios.VMIN] = by_key[6][termios.VTIME] = 0
        termios.tcsetattr(sys.stdin, termios.TCSANOW, by_key)
        try:
            begun = os.read(sys.stdin.fileno(), 4096).decode(sys.stdin.encoding, "replace").rpartition("\n")[2]
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
        _begun[:] = [harmless(begun)] if begun.lower().split()[:1] == ["say"] else []
        termios.tcflush(sys.stdin, termios.TCIFLUSH)


_closed: list[TextIO] = []
_begun: list[str] = []


def is_read() -> bool:
    return sys.stdout is not None and sys.stdout not in _closed


def _write(stream: TextIO | None, text: str | bytes) -> None:
    if stream is None:
        return
    try:
        if isinstance(text, bytes):
            stream.buffer.write(text)
        else:
            stream.write(text)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        _closed.append(stream)
        # After a closed pipe the reader has seen enough, and the command ends with its own status.
        if not isinstance(error, BrokenPipeError):
            raise click.UsageError(f"Cannot write the output: {error.strerror}.") from error
