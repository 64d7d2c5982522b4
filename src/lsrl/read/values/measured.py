"""A column once it has been turned into numbers."""

from dataclasses import dataclass, field
from datetime import datetime

import numpy as np

from lsrl.read.reading import Remark
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Measured:
    values: Floats
    """NaN where the cell is missing or unreadable."""
    unreadable: Integers = field(default_factory=lambda: np.empty(0, np.intp))
    """The indexes of the cells that hold something other than a value."""
    unit: str | None = None
    start: datetime | None = None
    """For dates, the first: the values count days since then."""
    name: str | None = None
    """What to call the values, where the header no longer says what they are."""
    rest: Floats | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def has_values(self) -> bool:
        return not (np.isnan(self.values[0]) and np.isnan(self.values).all())
