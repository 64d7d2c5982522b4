"""A table: named columns of cells, and where each row came from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lsrl.read.files.body import Body, Lines
from lsrl.read.files.layout import Layout
from lsrl.read.kinds import VALUES, Kind, column_kind, is_value, kind_of
from lsrl.read.reading import Cell, excerpt
from lsrl.read.stores import SAMPLE_ROWS, Cells

_LONGEST_HEADER = 200


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    cells: Cells
    is_named: bool = True
    unit: str | None = None
    """From a row of units under the header."""

    @cached_property
    def sample(self) -> list[str]:
        return self.cells.head(SAMPLE_ROWS)

    @cached_property
    def kind(self) -> Kind:
        kind, start = column_kind(self.sample), self.sample[:3]
        # A long footer of words under a short table does not make it a column of words.
        return column_kind(start) if kind == "word" and all(map(is_value, start)) else kind

    @property
    def names_the_rows(self) -> bool:
        """Most rows have a text of their own, as they do not in a column of species."""
        return 2 * len(set(self.sample) - {""}) > len(self.sample)

    @property
    def is_aside(self) -> bool:
        """A few cells with no heading, such as a calculation beside the data."""
        if self.is_named:
            return False
        return 2 * sum(kind_of(text) != "missing" for text in self.sample) < len(self.sample)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Lines
    """The line that each row is on. Blank lines are not rows."""
    overflow: dict[int, str] = field(default_factory=dict)
    name: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    place: str = "line"
    separator: str | None = None
    preamble: str = ""
    passed_over: tuple[int, int] | None = None

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def headers(self) -> tuple[str, ...]:
        return tuple(column.header for column in self.columns)

    @property
    def units(self) -> tuple[str | None, ...]:
        return tuple(column.unit for column in self.columns)

    @property
    def has_lines(self) -> bool:
        """Whether each point is on a line of its own, by which a report can name it."""
        return self.place == "line" or (self.place == "row" and self.sheet is not None)

    @cached_property
    def numeric_columns(self) -> list[Column]:
        """Those that hold numbers, dates or times."""
        return [c for c in self.columns if c.kind in VALUES and not c.is_aside]

    @cached_property
    def text_columns(self) -> list[Column]:
        return [c for c in self.columns if c.kind == "word" and not c.is_aside]

    @property
    def numeric_headers(self) -> tuple[str, ...]:
        return tuple(column.header for column in self.numeric_columns)

    @property
    def text_headers(self) -> tuple[str, ...]:
        return tuple(column.header for column in self.text_columns)

    def rows(self, limit: int | None = None) -> list[list[str]]:
        """The text of every cell, a row for each point."""
        return [list(row) for row in zip(*(c.cells.head(limit) for c in self.columns), strict=True)]

    def cell(self, column: Column, index: int) -> Cell:
        return Cell(int(self.lines[index]), column.header, column.cells[int(index)])

    def cite(self, column: Column, index: int) -> str:
        """A cell and its place, for a message."""
        cell = self.cell(column, index)
        return f"{excerpt(cell.text)} ({self.place} {cell.line} of {excerpt(cell.header)})"


def table_of(layout: Layout, body: Body) -> Table:
    """Name the columns, and drop those that have neither a name nor a value."""
    names = [tidy_header(name) for name in layout.header]
    kept = [i for i, name in enumerate(names) if name or any(body.columns[i].head(SAMPLE_ROWS))]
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


def tidy_header(name: str) -> str:
    name = " ".join(name.replace("\ufeff", "").split())[:_LONGEST_HEADER]
    bold = re.fullmatch(r"\*\*(.+)\*\*", name)
    return bold[1] if bold else name


def unique_headers(names: Sequence[str]) -> list[str]:
    """
    >>> unique_headers(["", "score", "score"])
    ['column 1', 'score #1', 'score #2']
    """
    names = [name or f"column {number}" for number, name in enumerate(names, start=1)]
    totals, seen = Counter(names), Counter[str]()
    headers = []
    for name in names:
        seen[name] += 1
        headers.append(f"{name} #{seen[name]}" if totals[name] > 1 else name)
    return headers
