"""Rows of text as they stand in a file, before any of them is known to be the header."""

from collections.abc import Sequence
from typing import NamedTuple

Row = list[str]


class Grid(NamedTuple):
    rows: list[Row]
    lines: Sequence[int]
    """The line that each row starts on, counted from 1."""


def filled_width(row: Row) -> int:
    """The number of cells up to the last one that holds something."""
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width


def is_comment(row: Row) -> bool:
    """Whether the row starts with a # that is not part of a name or a value."""
    if not row or not row[0].startswith("#"):
        return False
    return row[0][1:2] in (" ", "#", "\t") and not row[0].startswith("# of ")
