"""A season as CSV files for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from parcellus_engine.rules.state import SEATS

from .view import SeasonGame, SeasonView

MEDIA_TYPE = "text/csv"
Cell = str | float | None

# A spreadsheet reads these in its user's language: here English, German and Russian.
_TRUTHS = {"true", "false", "wahr", "falsch", "истина", "ложь"}
_DATE_WORDS = """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
    januar jänner februar märz mrz mai juni juli oktober dezember
    январь января февраль февраля марта апрель апреля май мая июнь июня июль июля августа
    сентябрь сентября октябрь октября ноябрь ноября декабрь декабря
"""
_DATE_PARTS = {word[:length] for word in _DATE_WORDS.split() for length in range(3, len(word) + 1)}
# As in 1e3, 5 pm and 2030-01-05T10.
_AFTER_A_DIGIT = {"e", "a", "p", "am", "pm", "t", "z"}
_WORD = re.compile(r"[^\W\d]+")
_NAME_IN_FILE = 28


@dataclass(frozen=True, slots=True)
class Sheet:
    # In ASCII, for a program that does not read `named`.
    file_name: str
    named: str
    content: bytes

    @property
    def headers(self) -> dict[str, str]:
        attachment = f"attachment; filename=\"{self.file_name}\"; filename*=UTF-8''{quote(self.named)}"
        return {"Content-Type": f"{MEDIA_TYPE}; charset=utf-8", "Content-Disposition": attachment}


def standings_sheet(season: SeasonView) -> Sheet:
    columns = ("place", "name", "points", "played", "wins", "score")
    rows = ([getattr(standing, column) for column in columns] for standing in season.standings)
    return _sheet(season, "standings", as_csv(columns, rows))


def games_sheet(season: SeasonView) -> Sheet:
    by_seat = (f"{column}_{seat + 1}" for seat in SEATS for column in ("player", "score", "points"))
    rows = ([it.number, *_game_cells(game)] for it in season.rounds for game in it.games)
    notes = (f"note_{seat + 1}" for seat in SEATS)
    return _sheet(season, "games", as_csv(("round", "id", "status", *by_seat, "winner", *notes), rows))


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\r\n")
    writer.writerow(columns)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return written.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """With an apostrophe in front if it would be read as a formula, number, date or truth. Quotes do not stop that."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) or _passes_for_a_value(text) else text


def _passes_for_a_value(text: str) -> bool:
    folded = text.strip().casefold()
    if not re.search(r"\d", folded):
        return folded in _TRUTHS
    if (first := _WORD.match(folded)) and first[0] not in _DATE_PARTS:
        return False
    return all(word in _DATE_PARTS or word in _AFTER_A_DIGIT for word in _WORD.findall(folded))


def _sheet(season: SeasonView, kind: str, content: bytes) -> Sheet:
    """Only letters and digits of the names go into the file's, and few enough for any file system."""
    words = re.findall(r"[^\W_]+", f"{season.club.name[:_NAME_IN_FILE]} {season.name[:_NAME_IN_FILE]} {kind}")
    return Sheet(f"season-{season.id}-{kind}.csv", f"{'-'.join(words)}.csv", content)


def _game_cells(game: SeasonGame) -> list[Cell]:
    """The winner is whoever has the win in the standings, which a stand-in's top score is not."""
    uncounted = game.dropped or (game.places is None and game.status != "playing")
    cells: list[Cell] = [game.id, "not counted" if uncounted else "paused" if game.paused else game.status]
    for seat in SEATS:
        cells += game.players[seat], game.scores[seat], game.points[seat] if game.points else None
    first = [game.players[seat] for seat, place in enumerate(game.places or ()) if place == 1]
    notes = ("resigned" if game.resigned[seat] else "stand-in" if game.stand_in[seat] else None for seat in SEATS)
    return [*cells, first[0] if len(first) == 1 else None, *notes]
