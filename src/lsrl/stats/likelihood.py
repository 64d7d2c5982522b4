"""How likely a set of residuals is, given a center and a profile of spread.

The noise may be normal, heavy-tailed, or normal with one stray point. Since heavy tails and a
stray point can be had without a pattern, neither can pass for one.
"""

import math
from dataclasses import dataclass

import numpy as np

from lsrl.stats import cutoffs
from lsrl.stats.transforms import Floats

_DF = cutoffs.HEAVY_TAIL_DF
_T_OVER_NORMAL = math.lgamma((_DF + 1) / 2) - math.lgamma(_DF / 2) + (1 - math.log(_DF / 2)) / 2
_TINY = 1e-12


@dataclass(frozen=True, slots=True)
class Scores:
    """One center under every profile of spread: each array has a row for each profile."""

    log_likelihood: Floats
    normal_log_likelihood: Floats
    worst: int
    """The point that fits worst under even spread."""
    stray_log_likelihood: float
    """Under even spread, with the worst point excused."""
    residuals: Floats
    sd: Floats
    """The noise's SD where the profile's log spread is 0."""


def score(basis: Floats, residuals: Floats, log_spreads: Floats, floor: float) -> Scores:
    """Fit the orthonormal rows of `basis` by weighted least squares under each profile.

    The likelihood is the restricted one, with the coefficients and the scale integrated out.
    Scatter below `floor` is taken as no information.
    """
    terms, n = basis.shape
    weights = np.exp(-2 * log_spreads)
    products = (basis[:, None, :] * basis[None, :, :]).reshape(terms * terms, n)
    gram = (weights @ products.T).reshape(-1, terms, terms)
    inverse = np.linalg.inv(gram)
    coefficients = np.einsum("gij,gj->gi", inverse, weights @ (basis * residuals).T)
    left = residuals - coefficients @ basis
    leverage = weights * (inverse.reshape(len(weights), -1) @ products)
    room = np.maximum(1 - leverage, 1e-9)
    squares, least = weights * left * left, weights * (floor * floor)
    sse = (squares + least * room).sum(axis=1)
    df = n - terms
    normal = -log_spreads.sum(axis=1) - (np.linalg.slogdet(gram)[1] + df * np.log(sse)) / 2
    deleted = squares / room
    stray = _stray_gain(deleted, sse, df)
    odd_noise = np.logaddexp(
        stray - cutoffs.STRAY_COST - math.log(n),
        _heavy_tail_gain(deleted + least) * df / n - cutoffs.HEAVY_TAIL_COST,
    )
    return Scores(
        normal + np.logaddexp(0, odd_noise),
        normal,
        int(deleted[0].argmax()),
        float(normal[0] + stray[0]),
        left,
        np.sqrt(sse / df),
    )


def _stray_gain(deleted: Floats, sse: Floats, df: int) -> Floats:
    """The log likelihood gained by excusing the point with the largest share of SSE."""
    remaining = np.maximum(1 - deleted.max(axis=1) / sse, _TINY)
    gain: Floats = -(df - 1) / 2 * np.log(remaining)
    return gain


def _heavy_tail_gain(squares: Floats) -> Floats:
    """The log likelihood gained by t noise over normal noise, each at its best scale."""
    n = squares.shape[1]
    squares = squares * (n / squares.sum(axis=1, keepdims=True))
    variance = np.full((len(squares), 1), 0.6)
    for _ in range(2):
        variance *= (squares / (_DF * variance + squares)).sum(axis=1, keepdims=True)
        variance *= (_DF + 1) / n
    tails = np.log1p(squares / (_DF * variance)).sum(axis=1)
    gain: Floats = n * (_T_OVER_NORMAL - np.log(variance[:, 0]) / 2) - (_DF + 1) / 2 * tails
    return gain
