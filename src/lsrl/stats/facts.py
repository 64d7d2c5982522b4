"""What is known about a line, whatever it came from."""

from dataclasses import dataclass
from typing import Literal

from lsrl.stats.transforms import IDENTITY, Transform

Source = Literal["data", "summary", "equation", "printout"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """Unrounded numbers; None where the source does not give or define one.

    With a re-expression, everything but x_range is on the re-expressed scale.
    """

    source: Source
    slope: float
    intercept: float
    n: int | None = None
    r: float | None = None
    r_squared: float | None = None
    r_squared_adj: float | None = None
    s: float | None = None
    se_slope: float | None = None
    se_intercept: float | None = None
    sse: float | None = None
    sst: float | None = None
    x_mean: float | None = None
    y_mean: float | None = None
    x_sd: float | None = None
    y_sd: float | None = None
    x_mean_rest: float = 0.0
    """The part of x̄ that x_mean rounds away. It matters when x is far from 0."""
    x_range: tuple[float, float] | None = None
    x_transform: Transform = IDENTITY
    y_transform: Transform = IDENTITY

    @property
    def df(self) -> int | None:
        return None if self.n is None else self.n - 2

    @property
    def is_reexpressed(self) -> bool:
        return not (self.x_transform.is_identity and self.y_transform.is_identity)
