"""The line without some points, and whether it differs substantially from another."""

import math
from dataclasses import dataclass

import numpy as np

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.diagnostics.suspects import Lines, Mask, Suspects
from lsrl.stats.facts import Facts
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats

_EVERY = slice(None)


@dataclass(frozen=True, slots=True)
class Refit:
    """A line fitted to what is left, on the fitted scale."""

    n: int
    slope: float
    intercept: float
    r: float | None
    s: float | None
    x_mean: float
    y_mean: float


class Refits:
    """Compares lines in the suspects' frame, and returns them to the data's units."""

    def __init__(self, facts: Facts, suspects: Suspects) -> None:
        self.facts, self._frame = facts, suspects.frame
        self._tilt = self._frame.slope * self._frame.x_unit / self._frame.e_unit
        self.whole = suspects.without(suspects.positions[:0])
        self.residuals = (suspects.e - self.whole.at(suspects.u)) * bool(facts.s)
        self.leverage = 1 / suspects.n + (suspects.u - self.whole.u_mean) ** 2 / self.whole.suu
        u_of_zero = -self._frame.x_origin / self._frame.x_unit
        self._u_nearest_zero = min(
            max(u_of_zero, suspects.u.min(initial=0)), suspects.u.max(initial=0)
        )

    def slope_shift(self, before: Lines, after: Lines) -> Floats:
        """The change in the slope, in standard errors: |DFBETAS| when one point is removed."""
        se = np.sqrt(after.variance(self._frame.e_floor) / before.suu)
        return np.abs(after.slope - before.slope) / se

    def differ(self, before: Lines, after: Lines) -> Mask:
        """Whether the slope, r or the height nearest x = 0 changes much, or no line is left."""
        change = np.abs(after.slope - before.slope)
        slope = (change >= cutoffs.SLOPE_CHANGE * np.abs(before.slope + self._tilt)) & (
            self.slope_shift(before, after) >= cutoffs.SLOPE_CHANGE_IN_SES
        )
        r = np.abs(self._r(after) - self._r(before)) >= cutoffs.R_CHANGE
        moved = np.abs(after.at(self._u_nearest_zero) - before.at(self._u_nearest_zero))
        y_sd = (self.facts.y_sd or math.inf) / self._frame.e_unit
        differ: Mask = np.isnan(change) | slope | r | (moved >= cutoffs.HEIGHT_CHANGE * y_sd)
        return differ

    def in_units(self, lines: Lines, chosen: Integers | slice = _EVERY) -> list[Refit | None]:
        """None for a line that does not exist, because all of its x are equal."""
        frame, lines = self._frame, lines.take(chosen)
        on_a_line = lines.sse <= lines.n * frame.e_noise**2
        lines = lines._replace(sse=np.where(on_a_line, 0.0, lines.sse))
        slope = frame.slope + lines.slope * (frame.e_unit / frame.x_unit)
        run = lines.u_mean * frame.x_unit
        y_mean = frame.y_origin + (frame.slope * run + lines.e_mean * frame.e_unit)
        s = np.sqrt(lines.sse / np.maximum(lines.n - 2, 1)) * frame.e_unit
        columns = (lines.n, slope, self._r(lines), s, frame.x_origin + run, y_mean)
        return [_refit(*row) for row in np.array(columns).T.tolist()]

    def _r(self, lines: Lines) -> Floats:
        rise = (lines.slope + self._tilt) * np.sqrt(lines.suu)
        total = np.hypot(rise, np.sqrt(lines.sse))
        r: Floats = rise / np.where(total > 0, total, np.nan)
        return r


def _refit(
    n: float, slope: float, r: float, s: float, x_mean: float, y_mean: float
) -> Refit | None:
    if math.isnan(slope):
        return None
    intercept = y_mean - slope * x_mean
    if abs(intercept) < 1e-14 * abs(y_mean):
        intercept = 0.0
    return Refit(
        int(n), slope, intercept, None if math.isnan(r) else r, s if n > 2 else None, x_mean, y_mean
    )
