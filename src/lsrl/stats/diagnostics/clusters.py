"""Groups of points that stand apart in a residual plot."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats

Along = Literal["x", "residuals", "both"]

_ANGLES = np.linspace(0, math.pi, 24, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_ALONG_X, _ALONG_RESIDUALS = 0, len(_ANGLES) // 2
_MOST_GROUPS = 4


@dataclass(frozen=True, slots=True)
class Split:
    along: Along
    separation: float
    """The distance between the nearest two groups, in within-group SDs."""
    members: tuple[Integers, ...]


def find_split(plot: Floats, grain: Floats, x_is_designed: bool) -> Split | None:
    """Look along every direction of a plot whose two rows, x and residuals, are standardized.

    `grain` is the 2 × 2 covariance that rounding has hidden, so that its stripes are not groups.
    """
    smallest = cutoffs.smallest_cluster(plot.shape[1])
    if plot.shape[1] < 2 * smallest:
        return None
    views = _DIRECTIONS @ plot
    ordered = np.sort(views, axis=1)
    gains = _cut_gains(ordered, smallest).max(axis=1)
    tried: dict[int, Along] = {_ALONG_X: "x", _ALONG_RESIDUALS: "residuals"}
    tried.setdefault(int(gains.argmax()), "both")
    for view, along in tried.items():
        if x_is_designed and along != "residuals":
            continue
        blur = float(_DIRECTIONS[view] @ grain @ _DIRECTIONS[view])
        if found := _cut(ordered[view], smallest, blur):
            edges, separation = found
            members = tuple(np.split(np.argsort(views[view]), edges))
            if along == "residuals" or all(len(set(plot[0, m].tolist())) > 2 for m in members):
                return Split(along, separation, members)
    return None


def membership_cost(x: Floats, split: Split) -> float:
    """−log of the chance of guessing each point's group from its x.

    Groups that follow each other along x cost little, and so does a gap between them.
    """
    n, groups = len(x), np.zeros(len(x))
    for number, members in enumerate(split.members):
        groups[members] = number
    changes = int(np.count_nonzero(np.diff(groups[np.argsort(x)])))
    by_runs = math.lgamma(n) - math.lgamma(changes + 1) - math.lgamma(n - changes)
    by_shares = -sum(len(members) * math.log(len(members) / n) for members in split.members)
    within = sum(len(members) * x[members].var() for members in split.members)
    by_gap = n / 2 * math.log(n * x.var() / max(within, 1e-12)) - by_shares
    return min(by_runs, by_shares) - max(by_gap - 0.1 * n, 0)


def _cut_gains(ordered: Floats, smallest: int) -> Floats:
    """Log likelihood per point of two normal groups over one, for each allowed cut of each row."""
    n = ordered.shape[-1]
    centered = ordered - ordered.sum(axis=-1, keepdims=True) / n
    share = np.arange(smallest, n - smallest + 1) / n
    below = np.cumsum(centered, axis=-1)[..., smallest - 1 : n - smallest]
    total = (centered * centered).sum(axis=-1, keepdims=True) + 1e-300
    within = np.maximum(1 - below * below / (n * share * (1 - share)) / total, 1e-12)
    gains: Floats = share * np.log(share) + (1 - share) * np.log(1 - share) - np.log(within) / 2
    return gains


def _cut(ordered: Floats, smallest: int, blur: float) -> tuple[list[int], float] | None:
    """Where to cut sorted values into groups that are all apart, and their least separation."""
    edges: list[int] = []
    found = None
    while len(edges) + 1 < _MOST_GROUPS:
        cuts = [
            (gains.max(), start + smallest + int(gains.argmax()))
            for start, end in pairwise([0, *edges, len(ordered)])
            if end - start >= 2 * smallest
            for gains in [_cut_gains(ordered[start:end], smallest)]
        ]
        if not cuts or max(cuts)[0] < -0.05:
            break
        edges = sorted([*edges, max(cuts)[1]])
        groups = [ordered[start:end] for start, end in pairwise([0, *edges, len(ordered)])]
        separation = min(_separation(low, high, blur) for low, high in pairwise(groups))
        if separation:
            found = edges, separation
    return found


def _separation(low: Floats, high: Floats, blur: float) -> float:
    """The distance between two sorted groups in within-group SDs; 0 unless they stand apart."""
    n = len(low) + len(high)
    low_mean, high_mean = low.sum() / len(low), high.sum() / len(high)
    low_sum, high_sum = (low - low_mean) @ (low - low_mean), (high - high_mean) @ (high - high_mean)
    pooled = (low_sum + high_sum) / (n - 2)
    # A skewed tail is few points widely spread, which pooling alone would make look tight.
    unweighted = (low_sum / (len(low) - 1) + high_sum / (len(high) - 1)) / 2
    distance = high_mean - low_mean
    separation = distance / math.sqrt(max(pooled, unweighted) + blur + 1e-12)
    if separation < cutoffs.least_separation(len(low), len(high)):
        return 0.0
    both = np.concatenate([low, high])
    at_low, between, at_high = (
        np.count_nonzero(np.abs(both - place) <= distance / 6)
        for place in (low_mean, (low_mean + high_mean) / 2, high_mean)
    )
    return float(separation) if between <= cutoffs.VALLEY * min(at_low, at_high) else 0.0
