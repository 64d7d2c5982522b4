"""The rows under the header, turned into columns."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lsrl import limits
from lsrl.read.files.grid import Grid
from lsrl.read.stores import Cells, TextCells
from lsrl.stats.points import Integers

Lines = range | Integers


class Body(NamedTuple):
    columns: Sequence[Cells]
    lines: Lines
    overflow: dict[int, str]
    """For each row with more cells than the header, the first that is too many."""


class TextColumns(NamedTuple):
    columns: list[Sequence[str]]
    lines: Lines
    overflow: dict[int, str]


def body_of(grid: Grid, width: int) -> Body:
    columns, lines, overflow = text_columns(grid, width)
    return Body([TextCells(column) for column in columns], lines, overflow)


def text_columns(grid: Grid, width: int) -> TextColumns:
    """Blank rows are dropped, and short ones are filled out with blank cells."""
    is_filled = list(map(any, grid.rows))
    rows = list(compress(grid.rows, is_filled))
    limits.ROWS.check(len(rows))
    overflow = {}
    if any(len(row) != width for row in rows):
        limits.EMPTY_CELLS.check(sum(max(0, width - len(row)) for row in rows))
        extras = ((index, row[width:]) for index, row in enumerate(rows) if len(row) > width)
        overflow = {index: next(filter(None, extra)) for index, extra in extras if any(extra)}
        rows = [row[:width] + [""] * (width - len(row)) for row in rows]
    columns: list[Sequence[str]] = list(zip(*rows, strict=True)) if rows else [()] * width
    return TextColumns(
        columns, compact(np.fromiter(compress(grid.lines, is_filled), np.intp)), overflow
    )


def compact(lines: Integers) -> Lines:
    """Line numbers as a range, where none is skipped or repeated."""
    is_unbroken = len(lines) > 0 and (np.diff(lines) == 1).all()
    return range(lines[0], lines[-1] + 1) if is_unbroken else lines


def lines_at(lines: Lines, indexes: Integers) -> Integers:
    return indexes + lines.start if isinstance(lines, range) else lines[indexes]
