"""A line that a student placed by hand, measured against the least-squares line."""

from dataclasses import dataclass

import numpy as np

from lsrl.stats.sample import Sample
from lsrl.stats.transforms import Floats

_HANDLE_INSET = 0.1


@dataclass(frozen=True, slots=True, eq=False)
class OwnLine:
    """Everything is on the fitted scale."""

    handles: tuple[tuple[float, float], tuple[float, float]]
    slope: float
    predicted: Floats
    sse: float

    def at(self, x: float) -> float:
        left_x, left_y = self.handles[0]
        return left_y + self.slope * (x - left_x)


def own_line(sample: Sample, heights: tuple[float, ...] | None = None) -> OwnLine:
    """The line through two handles near the ends of the data. It starts level, at ȳ.

    >>> from lsrl.stats.points import Points
    >>> from lsrl.stats.sample import fit_points
    >>> sample = fit_points(Points(np.array([0.0, 5, 10]), np.array([1.0, 2, 6])))
    >>> own_line(sample).sse, own_line(sample, (1.0, 9.0)).sse
    (14.0, 26.0)
    """
    low, high = float(sample.x.min()), float(sample.x.max())
    inset = _HANDLE_INSET * (high - low)
    left_y, right_y = heights or (float(sample.y.mean()),) * 2
    slope = (right_y - left_y) / (high - low - 2 * inset)
    with np.errstate(over="ignore", invalid="ignore"):
        predicted = left_y + slope * (sample.x - low - inset)
        sse = float(np.square(sample.y - predicted).sum())
    return OwnLine(((low + inset, left_y), (high - inset, right_y)), slope, predicted, sse)
