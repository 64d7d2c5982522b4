"""The identities that tie a regression's numbers together.

Each formula is monotonic in each argument on either side of 0, so its extremes over ranges of
arguments lie at their ends or at 0. For each quantity the course's own formula comes first.
"""

from collections.abc import Callable
from math import hypot, sqrt
from typing import NamedTuple


class Identity(NamedTuple):
    gives: str
    formula: Callable[..., float]

    @property
    def needs(self) -> tuple[str, ...]:
        """The formula's parameters, which are named after quantities."""
        code = self.formula.__code__
        return code.co_varnames[: code.co_argcount]


def _unexplained(r: float) -> float:
    return (1 - r) * (1 + r)


# `sign` is the direction of the association, −1 or 1. Unlike a rounded slope, it is exact.
IDENTITIES = (
    Identity("n", lambda df: df + 2),
    Identity("n", lambda df_total: df_total + 1),
    Identity("df", lambda n: n - 2),
    Identity("r", lambda r_size, sign: sign * r_size),
    Identity("r", lambda beta: beta),
    Identity("r", lambda r_squared, sign: sign * sqrt(r_squared)),
    Identity("r", lambda slope, x_sd, y_sd: slope * x_sd / y_sd),
    Identity("r", lambda t, df: t / hypot(t, sqrt(df))),
    Identity("r_squared", lambda r: r * r),
    Identity("r_squared", lambda r_size: r_size * r_size),
    Identity("r_squared", lambda sse, sst: 1 - sse / sst),
    Identity("r_squared", lambda ssr, sse: ssr / (ssr + sse)),
    Identity("r_squared", lambda r_squared_adj, df: 1 - (1 - r_squared_adj) / (1 + 1 / df)),
    Identity("r_squared_adj", lambda r_squared, df: 1 - (1 - r_squared) * (df + 1) / df),
    Identity("slope", lambda r, x_sd, y_sd: r * y_sd / x_sd),
    Identity("slope", lambda t, se_slope: t * se_slope),
    Identity("slope", lambda y_mean, intercept, x_mean: (y_mean - intercept) / x_mean),
    Identity("intercept", lambda y_mean, slope, x_mean: y_mean - slope * x_mean),
    Identity("intercept", lambda t_intercept, se_intercept: t_intercept * se_intercept),
    Identity("y_mean", lambda intercept, slope, x_mean: intercept + slope * x_mean),
    Identity("x_mean", lambda y_mean, intercept, slope: (y_mean - intercept) / slope),
    Identity("s", lambda y_sd, r, df: y_sd * sqrt(_unexplained(r) * (df + 1) / df)),
    Identity("s", lambda sse, df: sqrt(sse / df)),
    Identity("s", lambda mse: sqrt(mse)),
    Identity("s", lambda rmse, df: rmse * sqrt((df + 2) / df)),
    Identity("s", lambda se_slope, x_sd, n: se_slope * x_sd * sqrt(n - 1)),
    Identity("se_slope", lambda s, x_sd, n: s / (x_sd * sqrt(n - 1))),
    Identity("se_slope", lambda slope, t: abs(slope / t)),
    Identity("t", lambda slope, se_slope: slope / se_slope),
    Identity("t", lambda r, df: r * sqrt(df / _unexplained(r))),
    Identity("t", lambda ssr, s, sign: sign * sqrt(ssr) / s),
    Identity("t_intercept", lambda intercept, se_intercept: intercept / se_intercept),
    Identity("se_intercept", lambda intercept, t_intercept: abs(intercept / t_intercept)),
    Identity("se_intercept", lambda s, n, x_mean, se_slope: hypot(s / sqrt(n), x_mean * se_slope)),
    Identity("sse", lambda s, df: s * s * df),
    Identity("sse", lambda sst, r: sst * _unexplained(r)),
    Identity("sst", lambda y_sd, n: y_sd * y_sd * (n - 1)),
    Identity("sst", lambda ssr, sse: ssr + sse),
    Identity("sst", lambda s, t, df: s * s * (t * t + df)),
    Identity("y_sd", lambda sst, n: sqrt(sst / (n - 1))),
    Identity("y_sd", lambda slope, x_sd, r: abs(slope * x_sd / r)),
    Identity("x_sd", lambda s, se_slope, n: s / (se_slope * sqrt(n - 1))),
    Identity("x_sd", lambda r, y_sd, slope: abs(r * y_sd / slope)),
)

# Neither of these is an identity that can be checked: see their uses.
DF_FROM_T = Identity("df", lambda t, r_squared: t * t * (1 / r_squared - 1))
X_MEAN_SIZE = Identity(
    "x_mean", lambda se_intercept, s, n, se_slope: sqrt(se_intercept**2 - s * s / n) / se_slope
)
