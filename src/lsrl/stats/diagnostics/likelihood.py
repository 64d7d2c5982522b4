"""How likely a set of residuals is, given a center and a profile of spread.

The noise may be normal, heavy-tailed, or normal with one stray point. Since heavy tails and a
stray point can be had without a pattern, neither can pass for one.
"""

import math
from dataclasses import dataclass

import numpy as np

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.transforms import Floats

_DF = cutoffs.HEAVY_TAIL_DF
_T_OVER_NORMAL = math.lgamma((_DF + 1) / 2) - math.lgamma(_DF / 2) + (1 - math.log(_DF / 2)) / 2
_T_VARIANCE_GUESS = 0.6


@dataclass(frozen=True, slots=True, kw_only=True)
class Scores:
    """One center under every profile of spread. Each array has a row for each; row 0 is even."""

    log_likelihood: Floats
    residuals: Floats
    sd: Floats
    """The noise's SD where the profile's log spread is 0."""
    plain: float
    """The log likelihood under even, normal noise."""
    worst: int
    excused: float
    """The same with the `worst` point excused."""


def score(basis: Floats, residuals: Floats, log_spreads: Floats, floor: float) -> Scores:
    """Fit the orthonormal rows of `basis` by weighted least squares under each profile.

    The likelihood is the restricted one, with the coefficients and the scale integrated out.
    Scatter below `floor` is taken as no information.
    """
    terms, n = basis.shape
    df = n - terms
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
    normal = -log_spreads.sum(axis=1) - (np.linalg.slogdet(gram)[1] + df * np.log(sse)) / 2

    deleted = squares / room  # What SSE would lose with each point.
    stray = -(df - 1) / 2 * np.log(np.maximum(1 - deleted.max(axis=1) / sse, 1e-12))
    heavy_tails = df * _t_gain((deleted + least) * (df / sse[:, None]))
    odd_noise = np.logaddexp(stray - cutoffs.stray_cost(n), heavy_tails - cutoffs.HEAVY_TAIL_COST)
    return Scores(
        log_likelihood=normal + np.logaddexp(0, odd_noise),
        residuals=left,
        sd=np.sqrt(sse / df),
        plain=float(normal[0]),
        worst=int(deleted[0].argmax()),
        excused=float(normal[0] + stray[0]),
    )


def _t_gain(squares: Floats) -> Floats:
    """The log likelihood per point that t noise gains, given squared standardized residuals."""
    n = squares.shape[1]
    variance = np.full((len(squares), 1), _T_VARIANCE_GUESS)
    for _ in range(2):  # Steps of EM toward the best scale.
        shares = squares / (_DF * variance + squares)
        variance *= shares.sum(axis=1, keepdims=True) * ((_DF + 1) / n)
    tails = np.log1p(squares / (_DF * variance)).sum(axis=1) / n
    gain: Floats = _T_OVER_NORMAL - np.log(variance[:, 0]) / 2 - (_DF + 1) / 2 * tails
    return gain
