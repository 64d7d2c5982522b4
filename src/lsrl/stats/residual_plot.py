"""A residual plot free of units, in which patterns are looked for, and the way back to units."""

import math
from dataclasses import dataclass

import numpy as np

from lsrl.stats.facts import Facts
from lsrl.stats.points import Integers
from lsrl.stats.rounding import SD_PER_STEP, levels, rounding_step
from lsrl.stats.sample import Sample
from lsrl.stats.transforms import Floats

Span = tuple[float, float]


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """The middle of the residuals and their SD along a grid of x − x̄."""

    dx: Floats
    center: Floats
    spread: Floats
    offsets: Floats
    """Each cluster's height above the center; just 0 without clusters."""

    def deviations(self, dx: Floats, residuals: Floats) -> Floats:
        """How far each residual is from the center, or from the nearest cluster's."""
        from_center = residuals - np.interp(dx, self.dx, self.center)
        nearest: Floats = np.abs(from_center - self.offsets[:, None]).min(axis=0)
        return nearest


class ResidualPlot:
    """`u` is x rescaled to run from 0 to 1, and `e` the residuals rescaled to length 1.

    `sample` may be part of the data. Results in units refer to the `whole` data's line.
    """

    def __init__(self, sample: Sample, whole: Facts) -> None:
        self.sample, self.n, self._whole = sample, sample.n, whole
        self._x_low = float(sample.dx.min())
        self._x_width = float(sample.dx.max()) - self._x_low
        self.u = (sample.dx - self._x_low) / self._x_width
        self._e_unit = (sample.facts.s or 0.0) * math.sqrt(self.n - 2)
        self.is_flat = self._e_unit == 0
        self.e = sample.residuals / (self._e_unit or 1.0)
        self._x_values, counts = levels(self.u)
        self.x_levels, self.y_levels = len(self._x_values), len(levels(sample.y)[0])
        self.x_is_designed = bool(counts.min() > 1 and counts.max() - counts.min() <= 1)
        self.y_rounding = SD_PER_STEP * rounding_step(sample.y) / (self._e_unit or 1.0)
        """The SD of the error from rounding y, on the scale of `e`."""

    def standardized(self) -> Floats:
        """Two uncorrelated rows, x and the residuals, each with mean 0 and length 1."""
        x = self.u - self.u.sum() / self.n
        return np.vstack([x / math.sqrt(x @ x), self.e])

    def grain(self) -> Floats:
        """The covariance that rounding x and y adds to the standardized rows."""
        x_unit = (self.sample.facts.x_sd or 1.0) * math.sqrt(self.n - 1)
        return np.diag([SD_PER_STEP * rounding_step(self.sample.x) / x_unit, self.y_rounding]) ** 2

    def grid(self) -> Floats:
        """Values of u at which to draw a curve: evenly spaced, and more where the points are."""
        some = self._x_values[:: 1 + self.x_levels // 60]
        return levels(np.concatenate([np.linspace(0, 1, 61), some]))[0]

    def trace(self, u: Floats, center: Floats, spread: Floats, offsets: Floats) -> Trace:
        dx, residuals = self._in_units(u, center)
        return Trace(dx, residuals, spread * self._e_unit, offsets * self._e_unit)

    def spans(self, members: Integers) -> tuple[Span, Span]:
        """The ranges of x and of the residuals among some of the points."""
        x, residuals = self.sample.x[members], self._in_units(self.u[members], self.e[members])[1]
        return (float(x.min()), float(x.max())), (float(residuals.min()), float(residuals.max()))

    def _in_units(self, u: Floats, e: Floats) -> tuple[Floats, Floats]:
        part, whole = self.sample.facts, self._whole
        own_dx = self._x_low + u * self._x_width
        x_shift = (part.x_mean or 0.0) - (whole.x_mean or 0.0)
        x_shift += part.x_mean_rest - whole.x_mean_rest
        y_shift = (part.y_mean or 0.0) - (whole.y_mean or 0.0) - whole.slope * x_shift
        return own_dx + x_shift, e * self._e_unit + y_shift + (part.slope - whole.slope) * own_dx
