"""One problem: its numbers, its context and how they arrived, with verdicts made on demand."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from lsrl.context import Context
from lsrl.stats.facts import Facts
from lsrl.stats.points import Points
from lsrl.stats.sample import Sample

if TYPE_CHECKING:
    from lsrl.read.reading import Reading
    from lsrl.stats.given import Given
    from lsrl.stats.groups import Third
    from lsrl.stats.pattern import Pattern
    from lsrl.stats.unusual import UnusualPoint


@dataclass(frozen=True, eq=False)
class Analysis:
    facts: Facts
    context: Context = field(default_factory=Context)
    sample: Sample | None = None
    """The data, where the source had any."""
    given: tuple[Given, ...] = ()
    """The numbers that a summary, an equation or a printout supplied."""
    reading: Reading | None = None
    """How a file was read."""
    excluded: Points | None = None
    """Points that the user chose to leave out."""
    third: Third | None = None
    """A possible lurking variable."""
    credit: str | None = None
    """Where an example's data comes from."""

    @cached_property
    def pattern(self) -> Pattern:
        from lsrl.stats.pattern import find_pattern

        return find_pattern(self.sample)

    @cached_property
    def unusual(self) -> tuple[UnusualPoint, ...]:
        from lsrl.stats.unusual import find_unusual

        return () if self.sample is None else find_unusual(self.sample, self.pattern)
