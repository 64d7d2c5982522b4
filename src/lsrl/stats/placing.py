"""Where some points stand along x: among the rest, in the tail of a skew, or off on their own.

A point far out in x and off the line could be a stray or the end of a bend, and the residuals
alone cannot say which. In the tail of a skew, that is where any real bend would show. Off on its
own, it is the textbook's influential point.
"""

from typing import Literal

import numpy as np

from lsrl.stats.conditions import skewness
from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats

Place = Literal["among", "tail", "isolated"]


def quantiles(values: Floats, shares: Floats) -> Floats:
    """As np.quantile, which would import numpy.ma and take longer than judging a plot."""
    n = len(values)
    found: Floats = np.interp(shares * (n - 1), np.arange(n), np.sort(values))
    return found


def skew_of(values: Floats) -> float:
    return skewness(values - values.mean()) or 0.0


def place_of(u: Floats, chosen: Integers) -> Place:
    rest = np.delete(u, chosen)
    side = 1 if u[chosen[0]] > rest.mean() else -1
    rest, own = np.sort(side * rest), side * u[chosen]
    skew, gap = skew_of(rest), own.min() - rest[-1]
    top_quarter = rest[-max(len(rest) // 4, 2) - 1 :]
    tail_length = (top_quarter[1:] - top_quarter[0]).mean()
    if skew > cutoffs.STRONG_SKEWNESS:
        needed = cutoffs.ISOLATION_IN_A_SKEW
    else:
        is_huddle = len(own) > 1 and np.ptp(own) < gap
        needed = cutoffs.ISOLATION_OF_A_HUDDLE if is_huddle else cutoffs.ISOLATION
    if gap > needed * tail_length:
        return "isolated"
    return "tail" if skew > cutoffs.SOME_SKEWNESS else "among"
