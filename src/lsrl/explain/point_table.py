"""The per-point table, with each point's line and label in front of its measures."""

from typing import Any

import numpy as np

from lsrl.analysis import Analysis
from lsrl.explain.needs import sample_of
from lsrl.stats.diagnostics.influence import point_table


def point_columns(analysis: Analysis) -> dict[str, Any]:
    """Columns by name. NaN marks a measure that a point does not define."""
    sample = sample_of(analysis)
    points, measures = sample.points, dict(point_table(sample))
    indexes = measures.pop("index")
    names: dict[str, Any] = {"index": indexes}
    if points.lines is not None and indexes[-1] < len(points.lines):
        names["line"] = np.asarray(points.lines)[indexes]
    if points.labels:
        names["label"] = [points.label(position) or "" for position in range(sample.n)]
    return names | measures
