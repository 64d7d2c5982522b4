"""How coarsely values were recorded, so that the marks of rounding are not taken for findings."""

import math

import numpy as np

from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats

SD_PER_STEP = 1 / math.sqrt(12)
"""Rounding to a step adds an error spread evenly across one step."""


def levels(values: Floats) -> tuple[Floats, Integers]:
    """The different values in order, and how often each occurs."""
    # np.unique would import numpy.ma, which takes longer than judging a plot.
    ordered = np.sort(values)
    edges = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]))
    return ordered[edges[:-1]], edges[1:] - edges[:-1]


def rounding_step(values: Floats) -> float:
    """The step to which values seem to be rounded, or 0.

    With many ties it is the smallest gap, and otherwise the last decimal place in use.

    >>> rounding_step(np.array([5.0, 10, 10, 15, 15, 15])), rounding_step(np.array([2.0, 4, 9]))
    (5.0, 1.0)
    """
    different = levels(values)[0]
    if len(different) < 3:
        return 0.0
    gap = float((different[1:] - different[:-1]).min())
    if len(different) <= 0.6 * len(values):
        return gap
    place = 10.0 ** math.floor(math.log10(gap * (1 + 1e-9)))
    if place <= 1e-9 * max(-different[0], different[-1]):
        return 0.0
    counts = different / place
    return place if np.abs(counts - counts.round()).max() < 1e-6 else 0.0
