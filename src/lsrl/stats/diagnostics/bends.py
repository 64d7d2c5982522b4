"""The shapes that a bend can take, and the choice of those that fit a residual plot."""

import math

import numpy as np

from lsrl.stats.diagnostics import cutoffs
from lsrl.stats.placing import quantiles
from lsrl.stats.transforms import Floats

_GROWTH_RATES = np.array([[-12.0], [-6.0], [-3.0], [3.0], [6.0], [12.0]])
_PLATEAU_OFFSETS = np.array([[0.1], [0.01], [0.001]])
_WAVE_FREQUENCIES = math.pi * np.array([[3.0], [4.0], [5.0], [6.0], [8.0]])
_EVEN_CORNERS = np.array([0.22, 0.36, 0.5, 0.64, 0.78])
_CORNER_QUANTILES = np.array([0.15, 0.3, 0.5, 0.7, 0.85])
_ALREADY_SPANNED = 1e-9

RARITY: Floats = np.concatenate(
    [
        [0.0, 1.0],  # The bowl, then the cubic.
        [3.0, 0.5, 0.0, 0.0, 0.5, 3.0],  # Growth.
        np.tile([0.5, 2.0, 4.0], 2),  # Plateaus.
        [1.0, 0.5, 0.5, 0.5, 1.0, 2.5, 2.0, 2.0, 2.0, 2.5],  # Kinks.
        [2.0, 0.5, 0.5, 0.5, 2.0, 3.0, 2.0, 2.0, 2.0, 3.0],  # S-curves.
        np.tile([2.0, 3.0, 3.5, 4.0, 4.0], 2),  # Waves.
    ]
)
"""The extra cost of each shape. The abrupt and the wiggly are both rarer and easier to fake."""


class Shapes:
    """Bowls, growth, plateaus, kinks, S-curves and waves over u, which runs from 0 to 1."""

    def __init__(self, u: Floats) -> None:
        # Corners at quantiles as well as at even steps, so that skewed x has some in its bulk.
        dense = quantiles(u, _CORNER_QUANTILES)
        self._corners = np.concatenate([_EVEN_CORNERS, dense])[:, None]
        middle = max(dense[3] - dense[1], 1e-6)
        self._widths = np.repeat([0.15, middle / 2], 5)[:, None]
        # A wave that could rise and fall inside a gap in x has nothing there to support it.
        widest_gap = np.diff(np.sort(u)).max()
        self._frequencies = _WAVE_FREQUENCIES * (_WAVE_FREQUENCIES * widest_gap < math.pi)

    def at(self, u: Floats) -> Floats:
        """One row for each shape."""
        from_corner = u - self._corners
        centered = u - 0.5
        waves = self._frequencies * u
        return np.vstack(
            [
                centered * centered,
                centered * centered * centered,
                np.exp(_GROWTH_RATES * centered),
                np.log(u + _PLATEAU_OFFSETS),
                np.log(1 - u + _PLATEAU_OFFSETS),
                np.abs(from_corner),
                np.tanh(from_corner / self._widths),
                np.cos(waves),
                np.sin(waves),
            ]
        )


def choose_shapes(shapes: Floats, basis: Floats, residuals: Floats, most: int) -> list[int]:
    """The best shape, then each further one that earns its cost.

    `basis` holds orthonormal rows that are already fitted, and `residuals` is what they leave.
    """
    full_sizes = np.einsum("ij,ij->i", shapes, shapes)
    shapes = shapes - (shapes @ basis.T) @ basis
    chosen: list[int] = []
    while len(chosen) < most:
        sizes = np.einsum("ij,ij->i", shapes, shapes)
        sizes[sizes <= _ALREADY_SPANNED * full_sizes] = np.inf
        explained = (shapes @ residuals) ** 2 / sizes
        sse, df = residuals @ residuals, len(residuals) - len(basis) - len(chosen) - 1
        if sse < _ALREADY_SPANNED:
            break
        gains = -df / 2 * np.log(np.maximum(1 - explained / sse, _ALREADY_SPANNED)) - RARITY
        best = int(gains.argmax())
        if gains[best] <= (cutoffs.EXTRA_SHAPE_COST if chosen else 0):
            break
        chosen.append(best)
        direction = shapes[best] / math.sqrt(sizes[best])
        residuals = residuals - (residuals @ direction) * direction
        shapes = shapes - np.outer(shapes @ direction, direction)
    return chosen
