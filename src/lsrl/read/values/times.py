"""Times of day and durations, written with colons."""

import re
from collections.abc import Sequence

from lsrl.read.cells import plainer

_CLOCK = re.compile(
    r"(-?[0-9]{1,7}):([0-5][0-9])(?::([0-5][0-9]))?([.,][0-9]{1,9})? ?(?:([ap])\.?m\.?)?", re.I
)


TIME_OF_DAY = r"(?:,?\s+(?:at )?|[Tt])[0-9]{1,2}:.*"
"""The end of a date that has a time."""
_WITH_ZONE = re.compile(
    r"(?:[, ]+(?:at )?|t)?(.+?) ?(?:z|utc|gmt|[ecmp][sd]t)? ?(?:([-+])([0-9]{1,2}):?([0-9]{2})?)?"
)


def is_time(text: str) -> bool:
    return _CLOCK.fullmatch(plainer(text)) is not None


def clock_seconds(text: str) -> float | None:
    """Seconds since midnight.

    >>> clock_seconds("1:30 PM"), clock_seconds("12:00:30 am")
    (48600.0, 30.0)
    """
    parts = _CLOCK.fullmatch(plainer(text))
    if parts is None:
        return None
    hours = int(parts[1]) % 12 + 12 * (parts[5] in "pP") if parts[5] else int(parts[1])
    return 3600 * hours + 60 * int(parts[2]) + int(parts[3] or 0) + _fraction(parts)


def seconds_into_day(ending: str) -> float | None:
    """What the time after a date adds to it. One with an offset is moved to UTC.

    >>> seconds_into_day(""), seconds_into_day(" 1:00 AM"), seconds_into_day("T03:00+02:00")
    (0, 3600.0, 3600.0)
    """
    parts = _WITH_ZONE.fullmatch(plainer(ending[:60]).lower())
    if parts is None:
        return 0
    clock, zone = clock_seconds(parts[1]), 3600 * int(parts[3] or 0) + 60 * int(parts[4] or 0)
    return None if clock is None else clock - (zone if parts[2] == "+" else -zone)


def read_times(texts: Sequence[str]) -> tuple[list[float | None], str | None]:
    """A column's times as numbers, and their unit if the way they are written shows it.

    >>> read_times(["59:30", "1:02:15"]), read_times(["7:30"]), read_times(["1:30 PM"])
    (([59.5, 62.25], 'minutes'), ([7.5], None), ([13.5], 'hours'))
    """
    found = [_CLOCK.fullmatch(plainer(text)) for text in texts]
    if any(parts and parts[5] for parts in found):
        seconds = map(clock_seconds, texts)
        return [None if value is None else value / 3600 for value in seconds], "hours"
    has_seconds = any(parts and (parts[3] or parts[4]) for parts in found)
    return [_sixtieths(p) if p else None for p in found], "minutes" if has_seconds else None


def _sixtieths(parts: re.Match[str]) -> float:
    *wholes, last = (abs(int(part)) for part in parts.group(1, 2, 3) if part)
    whole = wholes[0] if len(wholes) == 1 else 60 * wholes[0] + wholes[1]
    return (whole + (last + _fraction(parts)) / 60) * (-1 if parts[1][0] == "-" else 1)


def _fraction(parts: re.Match[str]) -> float:
    return float(parts[4].replace(",", ".")) if parts[4] else 0.0
