"""Whether a plot plainly lacks a shape.

That lsrl finds no shape is not enough to mark a student down: a faint one may be there to see.
"""

from collections.abc import Callable

import numpy as np
from numpy.polynomial.polynomial import polyvander
from numpy.typing import NDArray

from lsrl.analysis import Analysis
from lsrl.explain.needs import sample_of
from lsrl.stats.diagnostics.pattern import Verdict as Shape

Values = NDArray[np.float64]

_MOST_POINTS = 2_000
_FAINT_BEND = 0.12  # The share of the residuals' variance that a cubic takes up.
_FAINT_FAN = 1.6  # The scatter in one half of the plot over that in the other.
_FAINT_GAP = 0.2
_WIDE_GAP = 0.4


def _about_a_curve(x: Values, residuals: Values) -> Values:
    powers = polyvander((x - x.mean()) / x.std(), 3)
    return np.asarray(residuals - powers @ np.linalg.lstsq(powers, residuals, rcond=None)[0])


def _widest_gap(values: Values) -> float:
    """As a share of the range. One that cuts off only a point or two makes no cluster."""
    return float(np.diff(np.sort(values))[2:-2].max(initial=0) / (np.ptp(values) or 1))


def _lacks_curve(x: Values, residuals: Values) -> bool:
    """Two groups far apart trace no curve, though a cubic can pass through both."""
    is_flat = _about_a_curve(x, residuals).var() > (1 - _FAINT_BEND) * residuals.var()
    return bool(is_flat) or _widest_gap(x) > _WIDE_GAP


def _lacks_fan(x: Values, residuals: Values) -> bool:
    halves = np.array_split(_about_a_curve(x, residuals)[np.argsort(x)], 2)
    narrow, wide = sorted(half.std() for half in halves)
    return bool(wide < _FAINT_FAN * narrow)


def _lacks_clusters(x: Values, residuals: Values) -> bool:
    return max(_widest_gap(x), _widest_gap(residuals)) < _FAINT_GAP


_TESTS: dict[Shape, Callable[[Values, Values], bool]] = {
    "curved": _lacks_curve,
    "fanning": _lacks_fan,
    "clusters": _lacks_clusters,
}


def plainly_lacks(analysis: Analysis, shape: Shape) -> bool:
    if analysis.pattern.verdict == "unclear" or analysis.pattern.has(shape):
        return False
    sample = sample_of(analysis).thinned(_MOST_POINTS)
    return _TESTS[shape](sample.x, sample.residuals)
