"""The check that an argument is a number at all."""

import math
from typing import Any

from lsrl.errors import DataError


def require_number(value: Any, what: str) -> None:
    try:
        is_finite = math.isfinite(value)
    except (TypeError, OverflowError):
        is_finite = False
    if not is_finite:
        raise DataError(f"{value!r:.60} is not a usable value of {what}. Give one finite number.")
