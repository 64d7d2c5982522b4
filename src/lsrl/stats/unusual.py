"""Outliers, points of high leverage and influential points: three separate findings."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsrl.stats import cutoffs
from lsrl.stats.pattern import Pattern, find_pattern
from lsrl.stats.points import Integers
from lsrl.stats.refits import Refit, Refits
from lsrl.stats.sample import Sample
from lsrl.stats.suspects import Suspects, find_suspects, is_extreme
from lsrl.stats.transforms import Floats

Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True, kw_only=True)
class UnusualPoint:
    """x and y are in their original units; the residual and the refits are on the fitted scale."""

    position: int
    """Counted from 0 among the fitted points."""
    index: int
    """Counted from 0 in the input."""
    label: str | None
    line: int | None
    x: float
    y: float
    residual: float
    leverage: float
    outlier: bool
    """Much farther from the trend than the other points are."""
    high_leverage: bool
    """Its x is far from the other values of x."""
    influential: bool
    """The slope, the intercept or r changes substantially without it, or without its group."""
    fixes_slope: bool
    """Its leverage is 1: all the other points have the same x."""
    without: Refit | None
    """The line without this point; None if it fixes the slope."""
    group: int | None = None
    """Points that hide each other's influence share a number, counted from 1."""
    without_group: Refit | None = None


class _Flags(NamedTuple):
    outlier: Mask
    high_leverage: Mask
    influential: Mask


def find_unusual(sample: Sample, pattern: Pattern | None = None) -> tuple[UnusualPoint, ...]:
    """The unusual points, the most important first.

    The pattern matters because the ends of a curve and the wide end of a fan are not outliers.
    """
    if sample.n < 3:
        return ()
    pattern = pattern or find_pattern(sample)
    suspects = find_suspects(sample)
    refits = Refits(sample.facts, suspects)
    each = suspects.without_each()
    t = suspects.misses(each, slice(None))
    fixes_slope = np.isnan(each.slope)

    outlier = _outliers(suspects, refits, t, pattern)
    high_leverage = fixes_slope | _far_out(suspects, refits, pattern)
    stands_out = outlier | high_leverage
    if not pattern.has("curved") and sample.n >= cutoffs.FEWEST_FOR_NO_PATTERN:
        stands_out |= refits.slope_shift(each) >= cutoffs.ORDINARY_POINT_SES
    influential = fixes_slope | (stands_out & refits.differ(refits.whole, each))

    groups: dict[int, tuple[int, Refit | None]] = {}
    number = 0
    for members in _possible_groups(suspects, outlier, high_leverage):
        rest = suspects.without(members)
        hide_each_other = (
            refits.differ(refits.whole, rest) and refits.differ(each, rest)[members].all()
        )
        if hide_each_other and groups.keys().isdisjoint(members.tolist()):
            number += 1
            influential[members] = True
            groups |= dict.fromkeys(members.tolist(), (number, refits.in_units(rest)[0]))

    chosen = np.flatnonzero(outlier | high_leverage | influential)
    pull = np.abs(each.slope - refits.whole.slope)[chosen]
    size = np.where(influential[chosen], np.nan_to_num(pull, nan=np.inf), np.abs(t[chosen]))
    chosen = chosen[
        np.lexsort((-size, ~outlier[chosen] & ~influential[chosen], ~influential[chosen]))
    ]
    points, positions = sample.points, suspects.positions[chosen]
    rows = zip(
        chosen.tolist(),
        positions.tolist(),
        (refits.residuals[chosen] * suspects.frame.e_unit).tolist(),
        refits.in_units(each, chosen),
        strict=True,
    )
    return tuple(
        UnusualPoint(
            position=position,
            index=points.index(position),
            label=points.label(position),
            line=points.line(position),
            x=float(points.x[position]),
            y=float(points.y[position]),
            residual=residual,
            leverage=1.0 if without is None else float(refits.leverage[i]),
            outlier=bool(outlier[i]),
            high_leverage=bool(high_leverage[i]),
            influential=bool(influential[i]),
            fixes_slope=without is None,
            without=without,
            group=groups[i][0] if i in groups else None,
            without_group=groups[i][1] if i in groups else None,
        )
        for i, position, residual, without in rows
    )


def _outliers(suspects: Suspects, refits: Refits, t: Floats, pattern: Pattern) -> Mask:
    n = suspects.n
    if n < cutoffs.FEWEST_FOR_A_PATTERN or not refits.facts.s:
        return np.zeros(len(t), dtype=bool)
    alone = is_extreme(t, n - 3, n, cutoffs.OUTLIER_ALPHA)
    off_the_line = alone.copy()
    off_the_line[suspects.strays()] = True
    trace = pattern.trace
    if trace is None or _is_a_small_group(pattern, n):
        return off_the_line
    unit = suspects.frame.e_unit
    dx = (suspects.u - refits.whole.u_mean) * suspects.frame.x_unit
    deviations = trace.deviations(dx, refits.residuals * unit)
    z = deviations / np.interp(dx, trace.dx, trace.spread)
    local_t = z * np.sqrt((n - 3) / np.maximum(n - 2 - z * z, 1e-9))
    off_the_pattern = is_extreme(local_t, n - 3, n, cutoffs.OUTLIER_ALPHA)
    visible = (
        deviations
        >= np.maximum(cutoffs.LOCAL_OUTLIER * _bulk(refits), 3 * suspects.frame.e_floor) * unit
    )
    outlier: Mask = off_the_pattern & (off_the_line | visible)
    return outlier


def _bulk(refits: Refits) -> float:
    return 0.8


def _smallest_cluster(pattern: Pattern, n: int) -> int:
    groups = pattern.clusters.groups if pattern.clusters else ()
    return round(n * min((group.share for group in groups), default=1))


def _is_a_small_group(pattern: Pattern, n: int) -> bool:
    return pattern.verdict == "clusters" and _smallest_cluster(pattern, n) <= 5


def _far_out(suspects: Suspects, refits: Refits, pattern: Pattern) -> Mask:
    n = suspects.n
    most = max(1, int(cutoffs.LARGEST_GROUP_SHARE * n))
    if not _is_a_small_group(pattern, n):
        most = min(most, _smallest_cluster(pattern, n) // 2, cutoffs.smallest_cluster(n))
    far = np.zeros(len(suspects.u), dtype=bool)
    far[suspects.far_out(most)] = n > 3
    return far & (refits.leverage >= min(cutoffs.LEVERAGE_MULTIPLE * 2 / n, 0.5))


def _possible_groups(suspects: Suspects, outlier: Mask, far: Mask) -> Iterator[Integers]:
    """Outliers on one side of the line and near each other in x; then far points on one side."""
    u, above = suspects.u, suspects.e > 0
    for mask in (outlier & above, outlier & ~above, far & (u > 0), far & (u < 0)):
        members = np.flatnonzero(mask)
        if len(members) > 1:
            members = members[np.argsort(u[members])]
            runs = np.split(members, np.flatnonzero(np.diff(u[members]) > 1.5) + 1)
            yield from (run for run in runs if len(run) > 1)
