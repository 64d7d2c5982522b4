"""A column of written numbers, with one decimal mark and one unit."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from lsrl.errors import DataError
from lsrl.read.cells import Mark, Written, is_missing, looks_like_digits, written
from lsrl.read.files.tables import Column, Table
from lsrl.read.stores import EXACT_BELOW
from lsrl.read.units import SYMBOLS, is_unit, standard_unit
from lsrl.read.values.decimals import decide_mark
from lsrl.read.values.measured import Measured
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats

_INFINITY = re.compile(r"[-+−]?(?:inf|infinity|∞)", re.IGNORECASE)


def read_numbers(table: Table, column: Column, decimal: Mark | None) -> Measured:
    """Bare numbers are read in bulk, and each different text among the rest is parsed once."""
    mark, remark = decide_mark(table, column, decimal)
    remarks = (remark,) if remark else ()
    values = column.cells.plain(mark)
    odd = np.flatnonzero(np.isnan(values))
    if not len(odd):
        return Measured(values, remarks=remarks)
    texts, codes = column.cells.distinct(odd)
    numbers = [written(text) for text in texts]
    parsed = np.array([float(number.under(mark)) if number else np.nan for number in numbers])
    for code, text in enumerate(texts):
        if np.isinf(parsed[code]) or (numbers[code] is None and _INFINITY.fullmatch(text)):
            raise DataError(
                f"{table.cite(column, _first(odd, codes, code))} is infinite, so no line can "
                "pass near it. Correct that cell or leave it blank."
            )
    values = values.copy()
    unit = _shared_unit(table, column, numbers, odd, codes, values)
    doubtful = np.array([_is_doubtful(n, unit, mark) for n in numbers])
    values[odd] = np.where(doubtful, np.nan, parsed)[codes]
    if doubtful.any():
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        may_stay = np.array([_may_be_believed(n, unit, column) for n in numbers])
        parsed[doubtful & ~(may_stay & (low <= parsed) & (parsed <= high))] = np.nan
        values[odd] = parsed[codes]
    unread = np.array(
        [np.isnan(v) and not is_missing(t) for v, t in zip(parsed, texts, strict=True)]
    )
    rest = _rest(numbers, parsed, mark, odd, codes, len(values))
    return Measured(values, odd[unread[codes]], _unit_name(unit), rest=rest, remarks=remarks)


def _first(odd: Integers, codes: Integers, code: int) -> int:
    return int(odd[np.argmax(codes == code)])


def _shared_unit(
    table: Table,
    column: Column,
    numbers: Sequence[Written | None],
    odd: Integers,
    codes: Integers,
    plain: Floats,
) -> str:
    """The unit that the column's cells carry, if it is the column's. Two of them are refused."""
    cells: Counter[str] = Counter()
    examples: dict[str, int] = {}
    for code, (number, count) in enumerate(zip(numbers, np.bincount(codes).tolist(), strict=True)):
        if number:
            cells[standard_unit(number.unit)] += count
            examples.setdefault(standard_unit(number.unit), code)
    cells[""] += len(plain) - len(odd)
    total = cells.total()
    ranked = [unit for unit, _ in cells.most_common() if unit]
    real = [unit for unit in ranked if cells[unit] > 1 or _is_known(unit)]
    real = [unit for unit in real if not looks_like_digits(unit) or 2 * cells[unit] > total]
    if not real:
        return ""
    if len(real) > 1 and 2 * sum(cells[unit] for unit in real) > total:
        first, second = (table.cite(column, _first(odd, codes, examples[u])) for u in real[:2])
        raise DataError(f"{first} and {second} are in different units. Convert them all to one.")
    unit, number = real[0], numbers[examples[real[0]]]
    if unit == "%" and cells[""] and np.fmax.reduce(np.abs(plain)) <= 1 and np.fmax.reduce(plain):
        raise DataError(
            f"{table.cite(column, _first(odd, codes, examples[unit]))} is a percent, but other "
            "cells in that column look like proportions. Write them all in one way."
        )
    is_shared = unit in SYMBOLS or 2 * cells[unit] > total or unit in _units_named(column)
    return number.unit if number and is_shared else ""


def _is_known(unit: str) -> bool:
    return all(map(is_unit, unit.split()))


def _units_named(column: Column) -> set[str]:
    words = re.findall(r"[^\s_()\[\],.]+", f"{column.header} {column.unit or ''}")
    return {standard_unit(word) for word in words if is_unit(word)}


def _is_doubtful(number: Written | None, unit: str, mark: Mark) -> bool:
    """Whether the cell is written unlike the rest of its column."""
    if number is None:
        return False
    return number.proves not in (None, mark) or (
        bool(number.unit) and standard_unit(number.unit) != standard_unit(unit)
    )


def _may_be_believed(number: Written | None, unit: str, column: Column) -> bool:
    """Whether a doubtful cell is taken, provided that its value lies among the others."""
    if number is None or standard_unit(number.unit) in ("", standard_unit(unit)):
        return True
    return len(number.unit) > 1 and is_unit(number.unit) and not unit and not _units_named(column)


def _unit_name(unit: str) -> str | None:
    return {'"': "inches", "'": "feet"}.get(unit, unit) or None


def _rest(
    numbers: Sequence[Written | None],
    parsed: Floats,
    mark: Mark,
    odd: Integers,
    codes: Integers,
    length: int,
) -> Floats | None:
    """What a float rounds away from each whole number beyond 2⁵³."""
    lost = np.zeros(len(parsed))
    for code in np.flatnonzero(np.abs(parsed) >= EXACT_BELOW).tolist():
        number = numbers[code]
        if number and (digits := number.under(mark)).lstrip("-").isdigit():
            lost[code] = int(digits) - int(parsed[code])
    if not lost.any():
        return None
    rest = np.zeros(length)
    rest[odd] = lost[codes]
    return rest
