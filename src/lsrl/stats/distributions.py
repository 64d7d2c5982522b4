"""Tails and quantiles of t, F and the normal. Tails are taken directly, never as 1 − cdf."""

import math
import threading
from functools import lru_cache

_UNDERFLOW = -750.0
# mpmath's working precision is global, and the server answers on several threads.
_MPMATH_PRECISION = threading.Lock()


def normal_upper_tail(z: float) -> float:
    return math.erfc(z / math.sqrt(2)) / 2


def normal_quantile(p: float) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(p)


def t_upper_tail(t: float, df: float) -> float:
    """P(T > t).

    >>> round(t_upper_tail(2.228, 10), 4)
    0.025
    """
    if abs(t) > 1e150:  # t² would overflow; so far out, the tail is a power of t.
        half = t_upper_tail(1e150, df) * math.pow(1e150 / abs(t), df)
    else:
        half = f_upper_tail(t * t, 1, df) / 2
    return half if t > 0 else 1 - half


def f_upper_tail(f: float, df1: float, df2: float) -> float:
    """P(F > f)."""
    if f <= 0:
        return 1.0
    return 0.0 if math.isinf(f) else _beta_below(df2 / 2, df1 / 2, df2, df1 * f)


def t_critical(level: float, df: float) -> float:
    """t*, such that the share `level` of the distribution lies within ±t*.

    >>> round(t_critical(0.95, 28), 3)
    2.048
    """
    return t_quantile_above((1 - level) / 2, df)


@lru_cache(maxsize=1024)
def t_quantile_above(tail: float, df: float) -> float:
    """The t with P(T > t) = tail, by Newton's method on log(tail) against log(t)."""
    if tail >= 0.5:
        return 0.0 if tail == 0.5 else -t_quantile_above(1 - tail, df)
    z = -normal_quantile(tail)
    t = z + (z**3 + z) / (4 * df)
    for _ in range(100):
        above = t_upper_tail(t, df)
        step = math.log(above / tail) * math.exp(math.log(above / t) - _t_log_density(t, df))
        t *= math.exp(step)
        if abs(step) < 1e-8:  # Newton's next step would be the square of this one.
            break
    return t


def t_density(t: float, df: float) -> float:
    return math.exp(_t_log_density(t, df))


def _t_log_density(t: float, df: float) -> float:
    scale = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
    return scale - (df + 1) / 2 * math.log1p(t * t / df)


@lru_cache(maxsize=1024)
def _beta_below(a: float, b: float, part: float, rest: float) -> float:
    """The regularized incomplete beta function I_x(a, b) at x = part / (part + rest)."""
    import mpmath

    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    log_size = -a * math.log1p(rest / part) - b * math.log1p(part / rest) - log_beta
    # mpmath takes seconds to find that a tail underflows, so its size is estimated first.
    if log_size < _UNDERFLOW:
        return float(rest * a < part * b)
    with _MPMATH_PRECISION, mpmath.workdps(40):
        x = part / (part + mpmath.mpf(rest))
        return float(mpmath.betainc(a, b, 0, x, regularized=True))
