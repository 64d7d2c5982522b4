"""The ways in which the spread of residuals can change along x."""

import numpy as np

from lsrl.stats.transforms import Floats

_RATIOS = np.array([[1.5], [2.0], [3.0], [4.5], [7.0], [11.0], [25.0], [100.0], [1000.0]])

RATIOS: Floats = np.concatenate([[1.0], np.tile(_RATIOS[:, 0], 4)])
"""Widest SD over narrowest for each profile. The first profile is even."""
GROWS = np.concatenate([[False], np.repeat([True, False, True, False], len(_RATIOS))])


def log_spreads(u: Floats) -> Floats:
    """log SD at each u from 0 to 1: one row for each profile, straight-sided or flared."""
    flared = np.log(_RATIOS) * u
    return np.vstack(
        [
            np.zeros_like(u),
            np.log1p((_RATIOS - 1) * u),
            np.log1p((_RATIOS - 1) * (1 - u)),
            flared,
            -flared,
        ]
    )
