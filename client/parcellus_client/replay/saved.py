"""Reading a file that `parcellus arena --save` wrote: a game on each line."""

import io
import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from parcellus_client.answer import Json
from parcellus_client.arena.entrants import is_house, spec_of
from parcellus_client.kit.loading import split_spec

_ONE_A_LINE = "Each line must be one whole game."
# Lines that people add, which must not shift the numbers of the games.
_REMARKS = ("#", "//", "```")


class NotReplayable(Exception):
    """The message is one line."""


@dataclass(frozen=True)
class SavedGame:
    """`number` counts the file's games from 1. `bots` and `scores` go by seat.

    A game in which a bot failed has no `winner`, and `waits_for` that seat. `by_order` has the orders' steps.
    """

    number: int
    id: str
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    winner: int | None
    events: Sequence[Json]
    waits_for: int | None = None
    by_order: Sequence[int] = ()

    def seats_of(self, bot: str) -> list[int]:
        """A name with no number means every copy of that bot."""
        copy = bot.removeprefix(spec_of(bot))
        return [seat for seat, name in enumerate(self.bots) if _which(name) == _which(bot) and name.endswith(copy)]


def _which(name: str) -> tuple[str, str]:
    """The same for any way to write one bot, such as `bot.py` and `./bot.py:choose`."""
    spec = spec_of(name)
    if is_house(spec):
        return spec.lower(), ""
    path, function = split_spec(spec)
    return os.path.normpath(path.absolute()), function


def saved_games(path: Path, damage: list[str]) -> Iterator[SavedGame]:
    """Those that can be read. For each other line, what is wrong is added to `damage`."""
    for line in _lines(path):
        try:
            yield _read(path, *line)
        except NotReplayable as error:
            damage.append(str(error))


def in_one_line(damage: Sequence[str]) -> str:
    return damage[0] + (f" In all, {len(damage)} lines are damaged." if len(damage) > 1 else "")


def saved_game(path: Path, wanted: str) -> SavedGame:
    """By its number or its id. Damage within the other games does not matter."""
    count = 0
    if re.fullmatch("[0-9]{1,9}", wanted):
        for count, place, text in _lines(path):
            if count == int(wanted):
                return _read(path, count, place, text)
    else:
        damage: list[str] = []
        for game in saved_games(path, damage):
            if game.id == wanted:
                return game
            count = game.number
        if damage:
            raise NotReplayable(f"No game that can be read has the id {wanted:.40}. {in_one_line(damage)}")
    held = "only game 1" if count == 1 else f"games 1 to {count}"
    raise NotReplayable(f"{path} has no game {wanted:.40}. It has {held}.")


def _lines(path: Path) -> Iterator[tuple[int, int, str]]:
    """Each game's number, line number and text. A damaged line counts, so later games keep their numbers."""
    count = 0
    try:
        with path.open("rb") as file, io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace") as lines:
            for place, text in enumerate(lines, 1):
                if text.strip() and not text.lstrip().startswith(_REMARKS):
                    count += 1
                    yield count, place, text
    except OSError as error:
        raise NotReplayable(f"Cannot read {path}: {error.strerror}.") from error
    if not count:
        raise NotReplayable(f"{path} has no games. `parcellus arena --save` writes such a file.")


def _read(path: Path, number: int, place: int, text: str) -> SavedGame:
    if not text.lstrip().startswith("{"):
        raise NotReplayable(f"Line {place} of {path} is not a JSON object. {_ONE_A_LINE}")
    try:
        raw = json.loads(text, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise NotReplayable(f"Line {place} of {path} is cut short or is not JSON. {_ONE_A_LINE}") from error
    if fault := _misshapen(raw):
        raise NotReplayable(f"Line {place} of {path} is not a game that the arena saved: {fault}.")
    facts = tuple(raw["bots"]), tuple(raw["scores"]), raw.get("winner"), raw["events"]
    return SavedGame(number, raw["id"], *facts, raw.get("waits_for"), raw.get("by_order") or ())


def _number(text: str) -> float:
    """Tools for data write 30 back as 30.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _misshapen(raw: Json) -> str | None:
    unfinished = raw.get("waits_for") is not None
    seat = "waits_for" if unfinished else "winner"
    checks = {
        "`id` must be text": isinstance(raw.get("id"), str),
        "`bots` must be three names": _list_of(raw.get("bots"), str) and len(raw["bots"]) == 3,
        "`scores` must be three whole numbers": _list_of(raw.get("scores"), int) and len(raw["scores"]) == 3,
        f"`{seat}` must be 0, 1 or 2": type(raw.get(seat)) is int and raw[seat] in range(3),
        "it has both a `winner` and `waits_for`": not unfinished or raw.get("winner") is None,
        "`by_order` must be a list of steps": _list_of(raw.get("by_order") or [], int),
        "`events` must be a list of objects": _list_of(raw.get("events"), dict),
    }
    if fault := next((fault for fault, holds in checks.items() if not holds), None):
        return fault
    last = raw["events"][-1] if raw["events"] else {}
    if not unfinished and [last.get(key) for key in ("type", "seat", "scores")] != [
        "game_won",
        raw["winner"],
        raw["scores"],
    ]:
        return "its `events` do not end with its `winner` and `scores`"
    return None


def _list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)
