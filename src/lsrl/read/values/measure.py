"""A column as numbers, whether it holds numbers, dates, times, months, or yes and no."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lsrl.read.cells import Mark, is_missing, plainer
from lsrl.read.files.tables import Column, Table
from lsrl.read.reading import Remark, RemarkCode
from lsrl.read.values.dates import DateOrder, month_number
from lsrl.read.values.days import days_since_first, holds_dates
from lsrl.read.values.measured import Measured
from lsrl.read.values.numbers import read_numbers
from lsrl.read.values.times import read_times
from lsrl.stats.points import Integers

_YES_NO = {"true": 1, "yes": 1, "y": 1, "false": 0, "no": 0, "n": 0}
_NUMBERED = re.compile(r"(?i)(?:hour|day|week|month|year|grade|round|trial|game) ?([0-9]{1,9})")
_SCHOOL_YEAR = re.compile(r"([0-9]{4})[-/]((?:[0-9]{2}){1,2})")
_MISSING_CODES = (-99.0, -99.9, -99.99, -9.99, -999.0, -999.9, -999.99, -9999.0, -9999.9, -99999.0)


Converter = Callable[[Sequence[str]], tuple[Sequence[float | None], str | None]]


def measure(
    table: Table, column: Column, *, date_order: DateOrder | None, decimal: Mark | None
) -> Measured | None:
    """None for a column of words."""
    if _mostly(column, lambda text: _school_year(text) is not None, share=0.9):
        return _converted(table, column, "school_years", _school_years)
    if holds_dates(column):
        return days_since_first(table, column, date_order)
    if column.kind == "time":
        return _converted(table, column, "times", read_times)
    if _mostly(column, lambda text: month_number(text) is not None):
        return _converted(table, column, "months", _months)
    if _mostly(column, lambda text: text.lower() in _YES_NO):
        return _converted(table, column, "yes_no", _yes_no)
    if _numbered_word(column):
        return _converted(table, column, "numbered", _numbered)
    if column.kind == "word":
        return None
    measured = read_numbers(table, column, decimal)
    return _without_codes(table, column, replace(measured, unit=measured.unit or column.unit))


def counts_steps(column: Column) -> bool:
    """Whether a column of words holds months, or steps such as Week 1 and Week 2."""
    return _mostly(column, lambda text: month_number(text) is not None) or _numbered_word(column)


def _numbered_word(column: Column) -> bool:
    return _mostly(column, lambda text: _NUMBERED.fullmatch(text) is not None)


def _numbered(texts: Sequence[str]) -> tuple[list[int | None], None]:
    return [int(step[1]) if (step := _NUMBERED.fullmatch(text)) else None for text in texts], None


def _mostly(column: Column, holds: Callable[[str], bool], share: float = 0.5) -> bool:
    if column.kind == "number":
        return False
    texts = [text for text in column.sample if not is_missing(text)]
    return sum(map(holds, texts)) > share * len(texts)


def _spread(texts: Sequence[str], numbers: Sequence[float | None], codes: Integers) -> Measured:
    """From a number for each different text to a number for each cell."""
    unread = [n is None and not is_missing(text) for n, text in zip(numbers, texts, strict=True)]
    return Measured(np.array(numbers, float)[codes], np.flatnonzero(np.array(unread, bool)[codes]))


def _converted(table: Table, column: Column, code: RemarkCode, convert: Converter) -> Measured:
    texts, codes = column.cells.distinct()
    numbers, unit = convert(texts)
    measured = _spread(texts, numbers, codes)
    index = int(np.argmin(np.isnan(measured.values)))
    remark = Remark(code, table.cell(column, index), f"{measured.values[index]:.6g}")
    return replace(measured, unit=unit, remarks=(remark,))


def _school_year(text: str) -> int | None:
    years = _SCHOOL_YEAR.fullmatch(plainer(text))
    return int(years[1]) if years and str(int(years[1]) + 1).endswith(years[2]) else None


def _school_years(texts: Sequence[str]) -> tuple[list[int | None], None]:
    return [_school_year(text) for text in texts], None


def _yes_no(texts: Sequence[str]) -> tuple[list[int | None], None]:
    return [_YES_NO.get(text.lower()) for text in texts], None


def _months(texts: Sequence[str]) -> tuple[list[int | None], None]:
    """January is 1, except that months in order across a new year count on past 12."""
    numbers = [month_number(text) for text in texts]
    known = [number for number in numbers if number]
    if known and all((later - earlier) % 12 == 1 for earlier, later in pairwise(known)):
        numbers = [n + 12 if n and n < known[0] else n for n in numbers]
    return numbers, None


def _without_codes(table: Table, column: Column, measured: Measured) -> Measured:
    """A code such as -999 is missing if the file says so. Otherwise it is kept, with a remark."""
    values = measured.values
    lowest = np.fmin.reduce(values) if len(values) else np.nan
    if lowest not in _MISSING_CODES:
        return measured
    is_code = values == lowest
    others = np.where(is_code, np.nan, values)
    low, high = np.fmin.reduce(others), np.fmax.reduce(others)
    cell = table.cell(column, int(np.argmax(is_code)))
    is_declared = re.search(rf"{re.escape(f'{lowest:g}')}(?:\.?0*)(?![0-9])", table.preamble)
    if is_declared and re.search("missing|no data|not available", table.preamble, re.IGNORECASE):
        return replace(
            measured, values=others, remarks=(*measured.remarks, Remark("declared_code", cell))
        )
    if low - lowest > high - low:
        return replace(measured, remarks=(*measured.remarks, Remark("possible_code", cell)))
    return measured
