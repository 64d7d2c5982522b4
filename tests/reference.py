"""Published data with R's answers. It is other people's data, so it is kept beside the clone."""

from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"

needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="the reference data in ../shared/reference is not here"
)
