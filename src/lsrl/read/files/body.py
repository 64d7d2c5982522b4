"""The rows under the header, turned into the columns of a table."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lsrl import limits
from lsrl.read.files.grid import Grid
from lsrl.read.files.layout import Layout
from lsrl.read.kinds import is_value
from lsrl.read.store.cells import SAMPLE_ROWS, Cells, TextCells
from lsrl.read.store.table import Column, Lines, Table, compact, tidy_header, unique_headers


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


def table_of(layout: Layout, body: Body) -> Table:
    """Name the columns. Drop those that are blank, and one that is only printed again."""
    names = [tidy_header(name) for name in layout.header]
    kept = [i for i, name in enumerate(names) if name or any(body.columns[i].head(SAMPLE_ROWS))]
    if len(kept) > 3 and _is_printed_again(names, body, kept[0], kept[-1]):
        kept.pop()
    units = dict(enumerate(layout.units))
    headers = unique_headers([names[i] for i in kept])
    columns = (
        Column(header, body.columns[i], bool(names[i]), units.get(i) or None)
        for i, header in zip(kept, headers, strict=True)
    )
    return Table(
        tuple(columns),
        body.lines,
        body.overflow,
        preamble=layout.preamble,
        passed_over=layout.passed_over,
    )


def _is_printed_again(names: Sequence[str], body: Body, first: int, last: int) -> bool:
    """A wide table may repeat its years at the right, to guide the eye."""
    left, right = (body.columns[i].head(SAMPLE_ROWS) for i in (first, last))
    rows = [(a, b) for a, b in zip(left, right, strict=True) if is_value(a) and is_value(b)]
    return (
        bool(names[first] and rows) and names[first] == names[last] and all(a == b for a, b in rows)
    )
