"""The rules that call a suspect an outlier, a point of high leverage, or one of a group."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.diagnostics.pattern import Pattern
from lsrl.stats.diagnostics.refits import Refits
from lsrl.stats.diagnostics.suspects import Mask, Suspects, is_extreme
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats

_NEIGHBORS_EACH_SIDE = 3


def outliers(suspects: Suspects, refits: Refits, t: Floats, pattern: Pattern) -> Mask:
    """Far off the line or, where there is a pattern, far off the pattern.

    t holds the studentized residuals.
    """
    n, s, frame, trace = suspects.n, refits.facts.s, suspects.frame, pattern.trace
    if n < cutoffs.FEWEST_FOR_A_PATTERN or not s or (trace and trace.is_smooth):
        return np.zeros(len(t), dtype=bool)

    def is_rare(t: Floats) -> Mask:
        return is_extreme(t, n - 3, n, cutoffs.OUTLIER_ALPHA)

    if trace is None or _smallest_cluster(pattern, n) <= cutoffs.LARGEST_UNUSUAL_CLUSTER < n:
        found = is_rare(t)
        found[suspects.strays()] = True
        return found
    dx = (suspects.u - refits.whole.u_mean) * frame.x_unit
    deviations = trace.deviations(dx, refits.residuals * frame.e_unit)
    z = np.minimum(deviations / np.interp(dx, trace.dx, trace.spread), n)
    local_t = z * np.sqrt((n - 3) / np.maximum(n - 2 - z * z, 1e-9))
    found = is_rare(local_t)
    if pattern.verdict == "fanning":
        found |= is_rare(t / cutoffs.TOWERING) & is_rare(local_t + cutoffs.TOWERING_ALLOWANCE)
    visible = cutoffs.VISIBLE_OFF_A_PATTERN * (2 if pattern.fan else 1) * s
    found &= deviations >= max(visible, 3 * frame.e_floor * frame.e_unit)
    if pattern.bend and found.any():
        is_within = (trace.dx[0] <= dx) & (dx <= trace.dx[-1])
        is_beyond_any_bend = is_within & (deviations > np.ptp(trace.center) + np.ptp(trace.spread))
        found &= is_beyond_any_bend | _tops_its_neighbors(dx, deviations)
    if pattern.bend and pattern.bend.rests_on_one_point:
        worst = np.nan_to_num(np.abs(t)).argmax()
        found[worst] = is_rare(t[worst])
    return found


def _tops_its_neighbors(x: Floats, deviations: Floats) -> Mask:
    """Where the fitted bend cannot follow the points, it misses a whole run of them alike."""
    order, reach = np.argsort(x), min(_NEIGHBORS_EACH_SIDE, (len(x) - 1) // 2)
    windows = sliding_window_view(deviations[order], 2 * reach + 1)
    typical = np.pad(np.sort(windows, axis=1)[:, reach], reach, mode="edge")
    tops = np.empty(len(x), dtype=bool)
    tops[order] = deviations[order] >= cutoffs.OVER_ITS_NEIGHBORS * typical
    return tops


def high_leverage(suspects: Suspects, refits: Refits, pattern: Pattern) -> Mask:
    """Far out in x and across a gap, or so far out that no gap is needed."""
    n, leverage = suspects.n, refits.leverage
    found = leverage >= max(cutoffs.PLAIN_LEVERAGE, cutoffs.PLAIN_LEVERAGE_MULTIPLE * 2 / n)
    most = max(1, int(cutoffs.LARGEST_GROUP_SHARE * n)) if n > 3 else 0
    if (cluster := _smallest_cluster(pattern, n)) > cutoffs.LARGEST_UNUSUAL_CLUSTER:
        most = min(most, cluster // 2, cutoffs.smallest_cluster(n), cutoffs.MOST_FAR_OUT)
    order, gaps = suspects.far_out(most)
    for gap, multiple in (
        (cutoffs.GAP_SHARE, cutoffs.LEVERAGE_MULTIPLE),
        (cutoffs.GROUP_GAP_SHARE, cutoffs.GROUP_LEVERAGE_MULTIPLE),
    ):
        passing = np.flatnonzero((gaps >= gap) & (leverage[order] >= min(multiple * 2 / n, 0.5)))
        found[order[: passing.max(initial=-1) + 1]] = True
    return found


def possible_groups(suspects: Suspects, outlier: Mask, far: Mask) -> Iterator[Integers]:
    """Outliers on one side of the line and near each other in x; then far points on one side."""
    u, e = suspects.u, suspects.e
    sides = [outlier & (side * e > 0) for side in (1, -1) if _stand_clear(side * e, outlier)]
    for mask in (*sides, far & (u > 0), far & (u < 0)):
        members = np.flatnonzero(mask)
        if len(members) > 1:
            members = members[np.argsort(u[members])]
            gaps = np.flatnonzero(np.diff(u[members]) > cutoffs.GROUP_REACH)
            yield from (run for run in np.split(members, gaps + 1) if len(run) > 1)


def _stand_clear(heights: Floats, outlier: Mask) -> bool:
    """Many outliers that trail off into the other points are a long tail, and no group."""
    above = heights[outlier & (heights > 0)]
    if len(above) <= cutoffs.LARGEST_UNUSUAL_CLUSTER:
        return len(above) > 1
    return bool(
        np.sort(above)[len(above) // 2] > cutoffs.GROUP_CLEARANCE * heights[~outlier].max(initial=0)
    )


def _smallest_cluster(pattern: Pattern, n: int) -> int:
    groups = pattern.clusters.groups if pattern.clusters else ()
    return round(n * min((group.share for group in groups), default=1))
