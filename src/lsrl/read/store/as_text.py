"""A value from a workbook or a data frame, as text that reads back as the same value."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral, Real


def cell_text(value: object) -> str:
    """
    >>> [cell_text(v) for v in (7.0, True, datetime(2024, 3, 1), timedelta(minutes=90), None)]
    ['7', 'TRUE', '2024-03-01', '1:30:00', '']
    """
    match value:
        case float():
            return number_text(float(value))
        case str():
            return value.strip()
        case bool():
            return str(value).upper()
        case Integral():
            return str(value)
        case Real() | Decimal():
            return number_text(float(value))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case date() | time():
            return value.isoformat()
        case timedelta():
            return _duration_text(value)
    return "" if value is None else str(value)


def number_text(value: float) -> str:
    """A stored number as a cell that can be read in only one way.

    >>> number_text(7.0), number_text(0.125), number_text(1.234), number_text(float("nan"))
    ('7', '0.125', '1.2340', '')
    """
    text = repr(value).removesuffix(".0").replace("nan", "")
    could_be_thousands = text[-4:-3] == "." and 1 <= abs(value) < 1000
    return text + "0" if could_be_thousands else text


def _duration_text(duration: timedelta) -> str:
    minutes, seconds = divmod(abs(duration.total_seconds()), 60)
    clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").rstrip(".")
    return f"-{clock}" if duration < timedelta() else clock
