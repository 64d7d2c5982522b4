"""A one-pass fit in floating point, which declines when it cannot keep 13 digits.

A pilot line through a few of the points is subtracted first. What remains is small, so its
sums hardly cancel, and the fit to it is a correction to the pilot.
"""

import math
import os
import sys
from functools import partial
from typing import NamedTuple

import numpy as np

from lsrl.stats.fitting.moments import Moments
from lsrl.stats.transforms import Floats

_ROUNDING = sys.float_info.epsilon / 2
_TOLERANCE = 3e-14
# The estimate for the intercept adds two worst cases, so it overstates more than the others.
_INTERCEPT_TOLERANCE = 1e-13
_SAFE_SQUARES = (1e-140, 1e140)

# Short dot products gather little rounding error and never wake BLAS's threads.
_ROW = 1024
# Few enough to stay in the processor's cache, and enough that NumPy lets other threads run.
_CHUNK = 256 * _ROW
_POINTS_PER_THREAD = 500_000
_MOST_THREADS = 8


class _Pilot(NamedTuple):
    x: float
    y: float
    slope: float


class _Sums(NamedTuple):
    """Sums over u = x − pilot.x and w = y − the pilot line."""

    u: float
    w: float
    uu: float
    uw: float
    ww: float
    x_min: float
    x_max: float


def quick_moments(x: Floats, y: Floats) -> Moments | None:
    """None if rounding could show in the result, or if a value is not finite."""
    with np.errstate(all="ignore"):
        pilot = _pilot(x, y)
    sums = _sums(x, y, pilot)
    if sums is None:
        return None
    n = len(x)
    u_mean, w_mean = sums.u / n, sums.w / n
    sxx = sums.uu - sums.u * u_mean
    if sxx < sums.uu / 4:
        return None
    correction = (sums.uw - sums.u * w_mean) / sxx
    sse = sums.ww - sums.w * w_mean - correction * correction * sxx
    if sse < sums.ww / 4:
        return None
    slope = pilot.slope + correction
    x_mean = pilot.x + u_mean
    rise, rise_rest = _exact_product(pilot.slope, pilot.x)
    moments = Moments(
        n=n,
        slope=slope,
        intercept=math.fsum((pilot.y, -rise, -rise_rest, w_mean, -correction * x_mean)),
        x_mean=x_mean,
        x_mean_rest=math.fsum((pilot.x, u_mean, -x_mean)),
        y_mean=pilot.y + (w_mean + pilot.slope * u_mean),
        root_sxx=math.sqrt(sxx),
        root_sst=math.sqrt(sse + slope * slope * sxx),
        root_sse=math.sqrt(sse),
        x_range=(sums.x_min, sums.x_max),
    )
    return moments if _is_accurate(moments, sums, pilot) else None


def _is_accurate(moments: Moments, sums: _Sums, pilot: _Pilot) -> bool:
    """Whether the likely rounding error is negligible in the slope, the intercept and s."""
    # Errors average out over many points, unless one far point outweighs the rest.
    farthest = max(sums.x_max - pilot.x, pilot.x - sums.x_min)
    averaging = max(1.0, moments.root_sxx / farthest / 4)
    noise = _ROUNDING * (math.sqrt(sums.ww) + abs(pilot.slope) * math.sqrt(sums.uu)) / averaging
    slope_error = noise / moments.root_sxx + _ROUNDING * abs(moments.slope - pilot.slope)
    intercept_error = slope_error * abs(moments.x_mean) + noise / math.sqrt(moments.n)
    return (
        slope_error < _TOLERANCE * abs(moments.slope)
        and intercept_error < _INTERCEPT_TOLERANCE * abs(moments.intercept)
        and noise < _TOLERANCE * moments.root_sse
    )


def _pilot(x: Floats, y: Floats) -> _Pilot:
    step = max(1, math.isqrt(len(x)) // 8)
    x, y = x[::step], y[::step]
    x_mean, y_mean = x.sum() / len(x), y.sum() / len(y)
    u = x - x_mean
    return _Pilot(float(x_mean), float(y_mean), float((u * (y - y_mean)).sum() / (u * u).sum()))


def _sums(x: Floats, y: Floats, pilot: _Pilot) -> _Sums | None:
    if not math.isfinite(pilot.slope):
        return None
    threads = _threads_for(len(x))
    if threads == 1:
        rows, x_min, x_max = _row_sums(pilot, x, y)
    else:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:
            cuts = [len(x) * part // threads // _ROW * _ROW for part in range(1, threads)]
            parts = list(pool.map(partial(_row_sums, pilot), np.split(x, cuts), np.split(y, cuts)))
        rows = np.concatenate([part[0] for part in parts], axis=-1)
        x_min, x_max = min(part[1] for part in parts), max(part[2] for part in parts)
    low, high = _SAFE_SQUARES
    if not np.abs(rows).max() < high:
        return None
    u, w, uu, uw, ww = map(math.fsum, rows.tolist())
    sums = _Sums(u, w, uu, uw, ww, x_min, x_max)
    return sums if min(sums.uu, sums.ww) > low else None


def _row_sums(pilot: _Pilot, x: Floats, y: Floats) -> tuple[Floats, float, float]:
    """u, w, u², uw and w², summed along each row; then the extremes of x."""
    width = min(len(x), _ROW)
    sums = np.empty((5, -(-len(x) // width)))
    work = np.empty((3, min(sums.shape[-1] * width, _CHUNK)))
    ones = np.ones(width)
    x_min, x_max = math.inf, -math.inf
    with np.errstate(all="ignore"):
        for start in range(0, len(x), _CHUNK):
            xs, ys = x[start : start + _CHUNK], y[start : start + _CHUNK]
            u, w, rise = work[:, : len(xs)]
            np.subtract(xs, pilot.x, out=u)
            x_min, x_max = min(x_min, xs.min()), max(x_max, xs.max())
            np.subtract(ys, pilot.y, out=w)
            w -= np.multiply(u, pilot.slope, out=rise)
            work[:2, len(xs) :] = 0
            out = sums[..., start // width : (start + _CHUNK) // width if width == _ROW else 1]
            rows = work.reshape(3, -1, width)[:2, : out.shape[-1]]
            np.vecdot(rows, ones, out=out[:2])
            np.vecdot(rows[0], rows, out=out[2:4])
            np.vecdot(rows[1], rows[1], out=out[4])
    return sums, float(x_min), float(x_max)


def _threads_for(n: int) -> int:
    if n < 2 * _POINTS_PER_THREAD or sys.platform == "emscripten":
        return 1
    return min(n // _POINTS_PER_THREAD, os.cpu_count() or 1, _MOST_THREADS)


def _exact_product(a: float, b: float) -> tuple[float, float]:
    """a·b as a float, and what that float rounds away (Dekker's method)."""
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    product = a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(value: float) -> tuple[float, float]:
    scaled = value * (2**27 + 1)
    high = scaled - (scaled - value)
    return high, value - high
