"""A large text file, cut between rows into blocks that can be read one at a time."""

import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
import polars as pl

from lsrl import limits
from lsrl.read.files.body import Lines, lines_at, text_columns
from lsrl.read.files.delimited import SEPARATORS, Dialect
from lsrl.read.files.grid import Grid
from lsrl.read.text import decode

BLOCK_BYTES = 4_000_000
_LONGEST_CHARACTER = 4
_LF, _CR, _QUOTE = b'\n\r"'


class Block(NamedTuple):
    offset: int
    data: bytes
    lines: range


class Rows(NamedTuple):
    """Like a `Body`, with the columns in Polars."""

    frame: pl.DataFrame
    lines: Lines
    overflow: dict[int, str]


def read_line(file: BinaryIO) -> bytes:
    line = file.readline(_LONGEST_CHARACTER * limits.LINE_LENGTH.most + 1)
    limits.LINE_LENGTH.check(len(line) if not line.endswith(b"\n") and file.read(1) else 0)
    return line


def whole_rows(file: BinaryIO, data: bytes, first_line: int, separators: str = SEPARATORS) -> Block:
    """What was just read, with as much more as it takes to end between two rows."""
    offset = file.tell() - len(data)
    data += b"" if data.endswith(b"\n") else read_line(file)
    if not _has_regular_quotes(data, separators) and _ends_in_quotes(data, separators):
        data += _rest_of_quoted_row(file, separators)
    lone_returns = _count(data, _CR) - _windows_ends(data) if _CR in data else 0
    count = _count(data, _LF) + lone_returns + (not data.endswith((b"\n", b"\r")))
    return Block(offset, data, range(first_line, first_line + count))


def blocks(file: BinaryIO, first_line: int, separator: str) -> Iterator[Block]:
    while data := file.read(BLOCK_BYTES):
        block = whole_rows(file, data, first_line, separator)
        first_line = block.lines.stop
        yield block


def _ends_in_quotes(data: bytes, separators: str) -> bool:
    """A quotation mark opens a cell only at its start, so the sign for inches opens none."""
    starts = re.escape(separators.encode())
    closings = re.findall(rb'(?:^|[\r\n%s]) *"(?:[^"]++|"")*+("?)' % starts, data)
    return bool(closings) and not closings[-1]


def _rest_of_quoted_row(file: BinaryIO, separators: str) -> bytes:
    lines: list[bytes] = []
    start = file.tell()
    while file.tell() - start < _LONGEST_CHARACTER * limits.CELL_LENGTH.most:
        lines.append(read_line(file))
        if not lines[-1] or not _ends_in_quotes(b'"' + lines[-1], separators):
            break
    return b"".join(lines)


def _count(data: bytes, byte: int) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == byte))


def _windows_ends(data: bytes) -> int:
    codes = np.frombuffer(data, np.uint8)
    return int(np.count_nonzero((codes[:-1] == _CR) & (codes[1:] == _LF)))


def rows_of_grid(grid: Grid, width: int) -> Rows:
    columns, lines, overflow = text_columns(grid, width)
    frame = pl.DataFrame([pl.Series(str(i), texts, pl.String) for i, texts in enumerate(columns)])
    return Rows(frame, lines, overflow)


def rows_of_block(block: Block, dialect: Dialect, width: int, spare: int) -> Rows:
    """Polars splits a block in which nothing is irregular, and the small-file reader any other.

    `spare` is the number of empty cells that the rows are known to end with.
    """
    frame = None if dialect.spacing else _regular_frame(block, dialect.separator, width + spare)
    if frame is None or any((column != "").any() for column in frame.get_columns()[width:]):
        return rows_of_grid(dialect.split(decode(block.data), block.lines.start), width)
    frame = frame[:, :width]
    if not (frame.to_series() == "").any():
        return Rows(frame, block.lines, {})
    filled = frame.select(pl.any_horizontal(pl.all() != "")).to_series()
    kept = filled.arg_true().to_numpy().astype(np.intp)
    return Rows(
        frame.filter(filled), block.lines if filled.all() else lines_at(block.lines, kept), {}
    )


def _regular_frame(block: Block, separator: str, width: int) -> pl.DataFrame | None:
    data = block.data
    if not (
        separator.isascii() and _has_short_lines(data) and _has_regular_quotes(data, separator)
    ):
        return None
    header = separator.join(map(str, range(width))).encode() + b"\n"
    try:
        frame = pl.read_csv(header + data, separator=separator, infer_schema=False)
    except pl.exceptions.PolarsError:
        return None
    if frame.height != len(block.lines):
        return None
    may_be_padded = b" " in data or (separator != "\t" and b"\t" in data) or not data.isascii()
    cells = pl.all().str.strip_chars() if may_be_padded else pl.all()
    return frame.select(cells.fill_null(""))


def _has_short_lines(data: bytes) -> bool:
    step = limits.CELL_LENGTH.most // 2
    return all(data.find(b"\n", at, at + step) >= 0 for at in range(0, len(data) - step, step))


def _has_regular_quotes(data: bytes, separators: str) -> bool:
    """Whether each quotation mark starts a cell, ends one, or is doubled."""
    if _QUOTE not in data:
        return True
    codes = np.frombuffer(b"\n" + data + b"\n", np.uint8)
    quotes = np.flatnonzero(codes == _QUOTE)
    neighbors = np.concatenate([codes[quotes[::2] - 1], codes[quotes[1::2] + 1]])
    is_allowed = np.zeros(256, bool)
    is_allowed[[*separators.encode(), _LF, _CR, _QUOTE]] = True
    return len(quotes) % 2 == 0 and bool(is_allowed[neighbors].all())
