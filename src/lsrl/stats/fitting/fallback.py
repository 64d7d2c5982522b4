"""The exact fit, for when the quick one declines."""

import math
import sys

import numpy as np

from lsrl.errors import DataError
from lsrl.stats.fitting.moments import Moments
from lsrl.stats.transforms import Floats

_FEW_ROUNDINGS = 4 * sys.float_info.epsilon
_NEGLIGIBLE_SCATTER = 1e-12


def exact_moments(
    x: Floats, y: Floats, x_rest: Floats | None = None, y_rest: Floats | None = None
) -> Moments:
    from lsrl.stats.fitting.exact import exact_sums

    x_parts, y_parts = ([v for v in pair if v is not None] for pair in ((x, x_rest), (y, y_rest)))
    moments = exact_sums(x_parts, y_parts).moments((float(x.min()), float(x.max())))
    if 0 < min(moments.root_sxx, moments.root_sst or 1) < math.sqrt(moments.n) * sys.float_info.min:
        raise DataError(
            "The values differ by less than 1e−308, which a computer cannot hold accurately. "
            "Measure the variables in units that give less extreme values."
        )
    return _without_binary_noise(moments, y)


def _without_binary_noise(moments: Moments, y: Floats) -> Moments:
    """Put points such as (0.1, 0.3), (0.2, 0.6), (0.3, 0.9) back on their line.

    Binary floats hold them about 1e-17 off it, which would give s = 1e-17 and t = 1e16.
    """
    root_n = math.sqrt(moments.n)
    size = abs(moments.y_mean) + abs(moments.slope * moments.x_mean) + moments.root_sst / root_n
    noise = _FEW_ROUNDINGS * size
    scatter = moments.root_sse / root_n
    # The second test keeps real scatter that only a far point or a large offset makes look small.
    if not 0 < scatter <= noise or scatter > _NEGLIGIBLE_SCATTER * _typical_deviation(y):
        return moments
    reach = min(1 + abs(moments.x_mean) * root_n / moments.root_sxx, 1e4)
    intercept = moments.intercept if abs(moments.intercept) > noise * reach else 0.0
    return moments._replace(root_sse=0.0, intercept=intercept)


def _typical_deviation(values: Floats) -> float:
    ordered = np.sort(values[:: 1 + len(values) // 1000])
    deviations = np.sort(np.abs(ordered - ordered[len(ordered) // 2]))
    return float(deviations[len(deviations) // 2])
