"""Rows of text in columns, measured by the cells that they take on a terminal."""

from collections.abc import Collection, Sequence

from parcellus_client.cli.terminal import harmless, say, styled, width


def draw_grid(
    heads: Sequence[str], rows: Sequence[Sequence[str]], *, to_left: Collection[int], bold: Collection[int] = ()
) -> None:
    """`to_left` has the columns that hold words, and `bold` the rows that stand out."""
    # Before they are measured, since a character that is replaced may change its width.
    lines = [[harmless(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    for at, line in enumerate(lines):
        cells = []
        for column, cell in enumerate(line):
            gap = " " * (widths[column] - width(cell))
            cells.append(cell + gap if column in to_left else gap + cell)
        say(styled(f"  {'  '.join(cells)}".rstrip(), dim=at == 0, bold=at - 1 in bold))
