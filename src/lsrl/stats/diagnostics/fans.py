"""The ways in which the spread of residuals can change along x."""

import numpy as np

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.placing import quantiles
from lsrl.stats.transforms import Floats

# Each form's ratios of widest SD to narrowest, with their weights among the fans. Most of the
# weight goes to fans that are plain to the eye, and none to those too mild to matter.
_STRAIGHT = {1.5: 0, 2: 0, 3: 0.02, 4.5: 0.03, 7: 0.19, 11: 0.17, 20: 0.02, 60: 0.01}
_ROUNDED = {6: 0.04, 11: 0.04}
_FLARED = {3: 0.01, 4.5: 0.03, 7: 0.18, 11: 0.17, 25: 0.02}
_BY_RANK = {4: 0.02, 8: 0.04, 25: 0.005, 100: 0.005}
_TABLES = (_STRAIGHT, _ROUNDED, _FLARED, _BY_RANK)

_KNOTS = np.linspace(0, 1, 7)
_FORMS = [np.array(list(table))[:, None] for table in _TABLES]
_WEIGHTS = [weight / 2 for table in _TABLES for weight in table.values()]

RATIOS: Floats = np.concatenate([[[1.0]], *_FORMS, *_FORMS])[:, 0]
"""One for each profile: even spread, then the fans that grow, then those that shrink."""
IS_FAN = RATIOS >= cutoffs.SMALLEST_FAN
LOG_WEIGHTS: Floats = np.log(np.maximum([0, *_WEIGHTS, *_WEIGHTS], 1e-300))


def grows(profile: int) -> bool:
    return profile <= len(_WEIGHTS)


def likely_ratio(log_likelihood: Floats) -> float:
    """The geometric mean of the fans' ratios, each counted by how well it fits."""
    fit = np.where(IS_FAN, log_likelihood, -np.inf)
    return float(np.exp(np.average(np.log(RATIOS), weights=np.exp(fit - fit.max()))))


def log_spreads(u: Floats, data: Floats) -> Floats:
    """log SD at each u from 0 to 1, with a row for each profile.

    The SD is linear in u, or the variance is, as for counts, or the SD is exponential in u or in
    u's rank among the `data`, which suits an x that spans several powers of ten.
    """
    straight, rounded, flared, by_rank = _FORMS
    rank = np.interp(u, quantiles(data, _KNOTS), _KNOTS)
    rows = [np.zeros_like(u)]
    for along, along_rank in ((u, rank), (1 - u, 1 - rank)):
        rows += [np.log1p((straight - 1) * along), np.log1p((rounded**2 - 1) * along) / 2]
        rows += [np.log(flared) * along, np.log(by_rank) * along_rank]
    return np.vstack(rows)
