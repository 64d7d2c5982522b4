"""What becomes of a slope when a third variable is taken into account."""

from collections.abc import Sequence
from dataclasses import dataclass

from lsrl.stats.transforms import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Third:
    """A possible lurking variable, with one value for each row of the input."""

    name: str
    values: Floats | Sequence[str]
    """Numbers, NaN where missing; or text, empty where missing."""
    unit: str | None = None
    levels: Sequence[str] | None = None
    """For text stored compactly: `values` then holds positions in this list."""
