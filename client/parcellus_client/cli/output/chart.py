"""Chances through a game, or a rating through many, as a small chart of columns."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from parcellus_client.cli.terminal import columns, has_symbols, say, styled

ROWS = 5
_MARGIN = len("  100% |")
_WIDEST_COLUMN = 3
MOST_RATINGS = 60


def draw_chart(chances: Sequence[float], deals: Sequence[int], marks: Mapping[int, str]) -> None:
    """`deals` has each chance's deal, and `marks` a letter to put under some, by their place."""
    room = min(columns(), 72) - _MARGIN
    count = min(len(chances), room)
    cells = min(room // count, _WIDEST_COLUMN)
    # In a long game, a column is the mean of several chances.
    spans = [range(*ends) for ends in pairwise(column * len(chances) // count for column in range(count + 1))]
    heights = [sum(chances[place] for place in span) / len(span) * ROWS for span in spans]
    _draw_bars(heights, cells, [f"{(row + 1) / ROWS:.0%}" for row in range(ROWS)])
    corner, level = _base()
    under = (min((marks[place] for place in span if place in marks), default=level) for span in spans)
    say(styled(f"    0% {corner}" + "".join(mark.center(cells, level) for mark in under), dim=True))
    say(styled("  deal  " + _deal_numbers([deals[span[0]] for span in spans], cells), dim=True))


def draw_rating_chart(ratings: Sequence[int], last_game: int) -> None:
    """`ratings` has the one before a run of games, and then the one after each. Only the latest may fit."""
    room = min(columns(), 72) - _MARGIN
    ratings = ratings[-room:]
    cells = min(room // len(ratings), _WIDEST_COLUMN)
    # Rows of a round number of points, with the lowest rating clear of the base.
    step = 10 * ((max(ratings) - min(ratings)) // (10 * (ROWS - 2)) + 1)
    base = (min(ratings) - step // 2) // step * step
    labels = [str(base + step * (row + 1)) for row in range(ROWS)]
    _draw_bars([(rating - base) / step for rating in ratings], cells, labels)
    corner, level = _base()
    say(styled(f"  {base:>4} {corner}{level * cells * len(ratings)}", dim=True))
    say(styled(f"  from before rated game {last_game - len(ratings) + 2} to after game {last_game}", dim=True))
    if not has_symbols():
        say(styled("  # fills a row, : two thirds of it, and . one third", dim=True))


def _draw_bars(heights: Sequence[float], cells: int, labels: Sequence[str]) -> None:
    """`heights` are in rows, and `labels` go from the lowest row up."""
    fills, upright = (" ▁▂▃▄▅▆▇█", "│") if has_symbols() else (" .:#", "|")
    for row in reversed(range(ROWS)):
        parts = (fills[round(min(max(height - row, 0), 1) * (len(fills) - 1))] for height in heights)
        bars = "".join(part * cells for part in parts)
        if row == 0:
            bars = bars.replace(" ", "_")  # A column with nothing in it would look like missing data.
        say(styled(f"  {labels[row]:>4} {upright}", dim=True), styled(bars.rstrip(), fg="cyan"))


def _base() -> tuple[str, str]:
    return ("└", "─") if has_symbols() else ("+", "-")


def _deal_numbers(deals: Sequence[int], cells: int) -> str:
    """Each under its first column, if there is room."""
    line = ""
    for column, deal in enumerate(deals):
        if column == 0 or (deal != deals[column - 1] and len(line) < column * cells):
            line = line.ljust(column * cells) + str(deal)
    return line
