"""A residual plot free of units, in which patterns are looked for, and the way back to units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.diagnostics.rounding import SD_PER_STEP, levels, rounding_sd, rounding_step
from lsrl.stats.facts import Facts
from lsrl.stats.points import Integers
from lsrl.stats.sample import Sample
from lsrl.stats.transforms import Floats

_OUTLINE_STEPS = (1 - np.cos(np.linspace(0, math.pi, 17))) / 2
_OUTLINE_SLOPES = np.tan(np.linspace(-1.35, 1.35, 13))[:, None]
_STRETCHES = 8


class Outline(NamedTuple):
    """The lower and upper edges of a cluster, along x − x̄."""

    dx: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """The middle of the residuals and their SD along a grid of x − x̄."""

    dx: Floats
    center: Floats
    spread: Floats
    offsets: Floats
    """Each cluster's height above the center; just 0 without clusters."""
    outlines: tuple[Outline, ...]
    is_smooth: bool
    """The points themselves form a smooth curve, so none of them is off it."""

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
        self.e_unit = (sample.facts.s or 0.0) * math.sqrt(self.n - 2)
        self.is_flat = self.e_unit == 0
        self.e = sample.residuals / (self.e_unit or 1.0)
        self._x_values, counts = levels(self.u)
        self.x_levels, self.y_levels = len(self._x_values), len(levels(sample.y)[0])
        self.x_is_designed = bool(counts.min() > 1 and counts.max() - counts.min() <= 1) or (
            self.x_levels <= min(cutoffs.MOST_DESIGNED_LEVELS, self.n / 3)
        )
        self.y_rounding = rounding_sd(sample.y, sample.facts) / (self.e_unit or 1.0)
        """The SD of the error from rounding y, on the scale of `e`."""

    @classmethod
    def of(cls, sample: Sample, most: int) -> "ResidualPlot":
        """The plot of every point, or of about `most` random ones and some from each end of x."""
        if sample.n <= most:
            return cls(sample, sample.facts)
        kept = [np.random.default_rng(0).choice(sample.n, most, replace=False, shuffle=False)]
        # The extremes of each stretch of rows, so that the trace reaches as far as the data do.
        x, start = sample.x if sample.points.x_rest is None else sample.dx, 0
        for stretch in np.array_split(x, _STRETCHES):
            kept.append(start + np.array([stretch.argmin(), stretch.argmax()]))
            start += len(stretch)
        positions = np.array(sorted(set(np.concatenate(kept).tolist())))
        return cls(sample.refit(positions), sample.facts)

    def without(self, positions: Integers) -> "ResidualPlot | None":
        """None if too few points or different x would be left to judge."""
        kept = np.ones(self.n, dtype=bool)
        kept[positions] = False
        if kept.sum() < cutoffs.FEWEST_FOR_A_PATTERN or len(levels(self.u[kept])[0]) < 3:
            return None
        return ResidualPlot(self.sample.refit(kept), self._whole)

    @cached_property
    def turns_one_way(self) -> bool:
        """Whether the path through the points turns the same way at each one, as in y = 10ˣ."""
        if not cutoffs.FEWEST_FOR_A_SMOOTH_CURVE <= self.n == self.x_levels or self.is_flat:
            return False
        order = np.argsort(self.u)
        y = self.sample.y[order] / (self.sample.facts.y_sd or 1.0)
        slopes = np.diff(y) / np.diff(self.u[order])
        turns, noise = np.diff(slopes), 1e-9 * np.abs(slopes[1:])
        return bool((turns > noise).all() or (turns < -noise).all())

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

    def trace(
        self,
        u: Floats,
        center: Floats,
        spread: Floats,
        offsets: Floats,
        clusters: Sequence[Integers],
    ) -> Trace:
        dx, residuals = self._in_units(u, center)
        outlines = tuple(map(self._outline, clusters))
        return Trace(
            dx, residuals, spread * self.e_unit, offsets * self.e_unit, outlines, self.turns_one_way
        )

    def _outline(self, members: Integers) -> Outline:
        """Nearly the convex hull: the tightest lines, of several slopes, above and below."""
        u, e = self.u[members], self.e[members]
        low, width = u.min(), np.ptp(u)
        along = _OUTLINE_STEPS * width + low
        slopes = _OUTLINE_SLOPES * np.ptp(e) / max(width, 1e-9)
        heights, rises = e - slopes * u, slopes * along
        margin = 0.01 * np.ptp(self.e)
        bottom = (heights.min(axis=1, keepdims=True) + rises).max(axis=0) - margin
        top = (heights.max(axis=1, keepdims=True) + rises).min(axis=0) + margin
        return Outline(*self._in_units(along, bottom), self._in_units(along, top)[1])

    def _in_units(self, u: Floats, e: Floats) -> tuple[Floats, Floats]:
        part, whole = self.sample.facts, self._whole
        own_dx = self._x_low + u * self._x_width
        x_shift = (part.x_mean or 0.0) - (whole.x_mean or 0.0)
        x_shift += part.x_mean_rest - whole.x_mean_rest
        y_shift = (part.y_mean or 0.0) - (whole.y_mean or 0.0) - whole.slope * x_shift
        return own_dx + x_shift, e * self.e_unit + y_shift + (part.slope - whole.slope) * own_dx
