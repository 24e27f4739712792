"""Reading a file that `parcellus arena --save` wrote: a game on each line."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from parcellus_client.answer import Json

# The arena numbers a bot that is named twice.
_COPY = re.compile(r" #\d$")
_ONE_A_LINE = "Each line must be one whole game."


class NotReplayable(Exception):
    """The message is one line."""


@dataclass(frozen=True)
class SavedGame:
    """`number` counts the file's games from 1. `bots` and `scores` go by seat."""

    number: int
    id: str
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    winner: int
    events: Sequence[Json]

    def seats_of(self, bot: str) -> list[int]:
        """A name with no number means every copy of that bot."""
        return [seat for seat, name in enumerate(self.bots) if bot in (name, _COPY.sub("", name))]


def saved_games(path: Path) -> Iterator[SavedGame]:
    return (_read(path, *line) for line in _lines(path))


def saved_game(path: Path, wanted: str) -> SavedGame:
    """By its number or its id. By number, damage within the other games does not matter."""
    count = 0
    if re.fullmatch("[0-9]{1,9}", wanted):
        for count, place, text in _lines(path):
            if count == int(wanted):
                return _read(path, count, place, text)
    else:
        for game in saved_games(path):
            if game.id == wanted:
                return game
            count = game.number
    held = "only game 1" if count == 1 else f"games 1 to {count}"
    raise NotReplayable(f"{path} has no game {wanted:.40}. It has {held}.")


def _lines(path: Path) -> Iterator[tuple[int, int, str]]:
    """Each game's number, line number and text."""
    count = 0
    try:
        with path.open("rb") as file, io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace") as lines:
            for place, text in enumerate(lines, 1):
                if text.strip():
                    # Counted or passed over, a stray line could make a number mean another game.
                    if not text.lstrip().startswith("{"):
                        raise NotReplayable(f"Line {place} of {path} is not a JSON object. {_ONE_A_LINE}")
                    count += 1
                    yield count, place, text
    except OSError as error:
        raise NotReplayable(f"Cannot read {path}: {error.strerror}.") from error
    if not count:
        raise NotReplayable(f"{path} is empty. `parcellus arena --save` writes such a file.")


def _read(path: Path, number: int, place: int, text: str) -> SavedGame:
    try:
        raw = json.loads(text, parse_float=_number)
    except (ValueError, RecursionError) as error:
        rest = "--game N still opens the games before it." if number > 1 else _ONE_A_LINE
        raise NotReplayable(f"Line {place} of {path} is cut short or is not JSON. {rest}") from error
    if fault := _misshapen(raw):
        raise NotReplayable(f"Line {place} of {path} is not a game that the arena saved: {fault}.")
    return SavedGame(number, raw["id"], tuple(raw["bots"]), tuple(raw["scores"]), raw["winner"], raw["events"])


def _number(text: str) -> float:
    """Tools for data write 30 back as 30.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _misshapen(raw: Json) -> str | None:
    checks = {
        "`id` must be text": isinstance(raw.get("id"), str),
        "`bots` must be three names": _list_of(raw.get("bots"), str) and len(raw["bots"]) == 3,
        "`scores` must be three whole numbers": _list_of(raw.get("scores"), int) and len(raw["scores"]) == 3,
        "`winner` must be 0, 1 or 2": type(raw.get("winner")) is int and raw["winner"] in range(3),
        "`events` must be a list of objects": _list_of(raw.get("events"), dict),
    }
    if fault := next((fault for fault, holds in checks.items() if not holds), None):
        return fault
    last = raw["events"][-1] if raw["events"] else {}
    if [last.get(key) for key in ("type", "seat", "scores")] != ["game_won", raw["winner"], raw["scores"]]:
        return "its `events` do not end with its `winner` and `scores`"
    return None


def _list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)
