"""Rows that only their numbers give away, as the sums or the means of the others."""

from collections.abc import Callable, Sequence
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from lsrl.read.store.table import Table
from lsrl.stats.transforms import Floats

Flags = NDArray[np.bool_]

_NEIGHBORS = 200
_FOOTER_ROWS = 4
_ENOUGH_TO_TRUST_SUMS = 5


def holds(statistic: Callable[[Floats], SupportsFloat], value: float, others: Floats) -> bool:
    """Whether the value is that statistic of the others, to the decimals that it shows."""
    others = others[~np.isnan(others)]
    if len(others) < 2 or np.isnan(value):
        return False
    with np.errstate(all="ignore"):
        gap = abs(np.float64(statistic(others)) - value)
    return bool(gap <= 0.5 * 10.0 ** -_decimals(value) + 1e-9 * abs(value))


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value, trim="-").partition(".")[2])


def _significant_digits(value: float) -> int:
    return len(np.format_float_positional(value).replace(".", "").strip("-0"))


def _is_finer(value: float, others: Floats) -> bool:
    """With more decimals than were measured, as a mean has. Anyone may answer 6.5, though."""
    return _decimals(2 * float(value)) > 0 and all(_decimals(value) > _decimals(o) for o in others)


def find_totals(
    table: Table, labels: Sequence[str] | None, values: Sequence[Floats], ordinary: Flags
) -> list[int]:
    """The first row, or the last and any unlabeled ones such as the SDs that follow it."""
    start = max(0, len(ordinary) - _NEIGHBORS)
    rows = (np.flatnonzero(ordinary[start:]) + start).tolist()
    found: list[int] = []
    for count in range(1, min(_FOOTER_ROWS, len(rows) - 3) + 1):
        index, above = rows[-count], rows[:-count]
        has_label = labels is not None and bool(labels[index])
        lacks_label = labels is not None and all(labels[i] for i in above[-3:])
        is_set_apart = lacks_label or table.lines[index] - table.lines[index - 1] > 1
        if _sums_up(index, above, slice(index), values, ordinary, is_set_apart and not has_label):
            found = rows[-count:]
        if has_label:
            break
    first, *below = np.flatnonzero(ordinary[:_NEIGHBORS]).tolist() or [0]
    if labels is not None and len(below) >= _ENOUGH_TO_TRUST_SUMS and not found:
        is_total = _sums_up(first, below, slice(first + 1, None), values, ordinary, False)
        return [first] if is_total else []
    return found


def _sums_up(
    index: int,
    neighbors: list[int],
    others: slice,
    values: Sequence[Floats],
    ordinary: Flags,
    is_set_apart: bool,
) -> bool:
    """In small whole numbers a row is often the sum or the mean by chance, so it must stand out."""
    towers = [abs(v[index]) / 1.5 > np.fmax.reduce(np.abs(v[neighbors])) > 0 for v in values]
    is_finer = any(_is_finer(v[index], v[neighbors]) for v in values)
    if not (is_set_apart or is_finer or any(towers)):
        return False
    usable = ordinary[others]
    complete = usable & ~np.isnan(values[0][others]) & ~np.isnan(values[1][others])
    sums, means = (
        [any(holds(of, v[index], v[others][rows]) for rows in (usable, complete)) for v in values]
        for of in (np.sum, np.mean)
    )
    # An outlier at x = 15 after 1, 2, 3, 4, 5 is no total, so one sum alone must be far from round.
    enough_digits = 3 if is_set_apart or all(towers) else 4
    has_telling_sum = any(
        is_sum and is_tower and _significant_digits(v[index]) >= enough_digits
        for v, is_sum, is_tower in zip(values, sums, towers, strict=True)
    )
    if is_set_apart:
        return has_telling_sum or all(sums) or all(means)
    is_clear = has_telling_sum or all(sums + towers) or (is_finer and all(means))
    return is_clear and len(neighbors) >= _ENOUGH_TO_TRUST_SUMS
