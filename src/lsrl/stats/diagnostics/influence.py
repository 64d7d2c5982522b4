"""The usual measures of each point's pull on the line, from closed forms in O(n)."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsrl.stats.sample import Sample
from lsrl.stats.transforms import Floats

_CANCELS = 1e-6
"""Below this, 1 − h or the share of SSE left has lost too many digits, and the line is refitted."""


def point_table(sample: Sample) -> dict[str, NDArray[Any]]:
    """One row for each point, defined as in R; NaN where a measure is undefined.

    x and y are in their original units, and the rest are on the fitted scale.
    """
    n, facts = sample.n, sample.facts
    x_unit = (facts.x_sd or 0.0) * math.sqrt(n - 1)
    z = sample.dx / x_unit
    z_of_zero = -(facts.x_mean or 0.0) / x_unit
    leverage = np.minimum(1 / n + z * z, 1.0)
    with np.errstate(all="ignore"):
        room, standardized, studentized = _deleted(sample, leverage)
        pull = studentized / np.sqrt(room)
        intercept_se = math.hypot(1 / math.sqrt(n), z_of_zero)
        return {
            "index": sample.points.all_indexes(),
            "x": sample.points.x,
            "y": sample.points.y,
            "fitted": sample.fitted,
            "residual": sample.residuals,
            "leverage": leverage,
            "standardized_residual": standardized,
            "studentized_residual": studentized,
            "cooks_d": standardized * standardized * leverage / (2 * room),
            "dfbetas_intercept": pull * (1 / n + z * z_of_zero) / intercept_se,
            "dfbetas_slope": pull * z,
        }


def _deleted(sample: Sample, leverage: Floats) -> tuple[Floats, Floats, Floats]:
    """1 − h, e / (s·√(1 − h)), and the same with s taken from the other points."""
    n, s = sample.n, sample.facts.s or math.nan
    room = 1 - leverage
    standardized = sample.residuals / s / np.sqrt(room)
    sse_left = 1 - standardized * standardized / (n - 2)
    studentized = standardized * np.sqrt((n - 3) / np.float64(n - 2) / sse_left)
    if n <= 3:
        studentized[:] = np.nan
    for position in np.flatnonzero((room < _CANCELS) | ((sse_left < _CANCELS) & (n > 3))):
        room[position], deviation, s_without = _refit_without(sample, int(position))
        standardized[position], studentized[position] = deviation / s, deviation / s_without
    return room, standardized, studentized


def _refit_without(sample: Sample, position: int) -> tuple[float, np.float64, float]:
    """1 − h, e / √(1 − h) and the other points' s, by fitting the other points."""
    others = np.arange(sample.n) != position
    x = sample.dx if sample.points.x_rest is not None else sample.x
    if x[others].min() == x[others].max():
        return math.nan, np.float64("nan"), math.nan
    rest = sample.refit(others).facts
    dx = sample.x[position] - (rest.x_mean or 0.0) - rest.x_mean_rest
    if sample.points.x_rest is not None and rest.x_transform.is_identity:
        dx += sample.points.x_rest[position]
    miss = sample.y[position] - (rest.y_mean or 0.0) - rest.slope * dx
    z = dx / (rest.x_sd or math.nan) / math.sqrt(sample.n - 2)
    root_room = 1 / math.hypot(math.sqrt(sample.n / (sample.n - 1)), z)
    return root_room * root_room, miss * root_room, math.nan if rest.s is None else rest.s
