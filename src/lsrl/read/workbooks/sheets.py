"""What the three workbook formats share: a sheet's filled cells, without the space between."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Protocol

from lsrl import limits
from lsrl.errors import DataError
from lsrl.read.files.grid import Grid
from lsrl.read.store.as_text import number_text

Attributes = dict[str, str]
Filled = dict[int, dict[int, str]]
"""Each filled cell's text, by row and then by column, both counted from 0."""


class Sheets(Protocol):
    is_hidden: dict[str, bool]
    """For each sheet, by its title."""

    def grid(self, title: str) -> Grid: ...


class PasswordError(DataError):
    def __init__(self) -> None:
        super().__init__("This workbook has a password. Save a copy without one.")


def squeezed(used: Iterable[int]) -> list[int]:
    """The used rows or columns, and one blank for each gap, so that a stray cell costs nothing.

    >>> squeezed({2, 3, 1_000_000})
    [2, 3, 999999, 1000000]
    """
    ordered = sorted(used)
    return sorted({*ordered, *(position - 1 for position in ordered[1:])})


def check_extent(height: int, width: int, filled: int) -> None:
    limits.COLUMNS.check(width)
    limits.SHEET_CELLS.check(height * width)
    limits.EMPTY_CELLS.check(height * width - filled)


def grid_of(cells: Filled) -> Grid:
    rows, columns = squeezed(cells), squeezed(set().union(*cells.values()))
    check_extent(len(rows), len(columns), sum(map(len, cells.values())))
    texts = (cells.get(row, {}) for row in rows)
    return Grid([[row.get(c, "") for c in columns] for row in texts], [row + 1 for row in rows])


def is_percent_format(code: str) -> bool:
    """Whether a number format multiplies by 100. A quoted or escaped % does not."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", code)


def percent_text(fraction: float) -> str:
    return number_text(float(Decimal(repr(fraction)).scaleb(2))) + "%"
