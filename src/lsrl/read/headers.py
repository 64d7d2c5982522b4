"""A variable's name and unit, from a header such as `Temperature (°F)` or `bill_length_mm`."""

import re
from dataclasses import replace
from datetime import datetime

from lsrl.context import Variable

SPELLED_UNITS = frozenset(
    """seconds minutes hours days weeks months years millimeters centimeters meters kilometers
    millimetres centimetres metres kilometres inches feet yards miles milligrams grams kilograms
    ounces pounds tons tonnes milliliters liters litres gallons cups acres hectares degrees
    dollars cents euros points calories watts volts knots steps units people goals runs wins
    thousands millions billions""".split()  # noqa: SIM905
) | {"square feet", "square meters", "square miles", "beats per minute", "miles per hour"}

_SHORT_UNITS = {
    **{unit: unit for unit in ("mm", "cm", "km", "ft", "mg", "kg", "oz", "lb", "ms", "cc")},
    **{unit: unit for unit in ("mph", "kph", "mpg", "bpm", "rpm", "ppm", "ppb", "psi", "hp")},
    **{unit.lower(): unit for unit in ("kWh", "kW", "MW", "mL", "Hz", "mmHg", "kPa", "dB", "GB")},
    **dict.fromkeys(("h", "hr", "hrs"), "hours"),
    **dict.fromkeys(("yr", "yrs"), "years"),
    **dict.fromkeys(("sec", "secs"), "seconds"),
    **dict.fromkeys(("pct", "percent", "%"), "%"),
    **dict.fromkeys(("usd", "$"), "dollars"),
    **dict.fromkeys(("degf", "°f", "fahrenheit"), "°F"),
    **dict.fromkeys(("degc", "°c", "celsius"), "°C"),
    "mins": "minutes",
    "lbs": "pounds",
    "pts": "points",
    "eur": "euros",
    "sqft": "square feet",
    "kmh": "km/h",
    "kcal": "kcal",
    "m2": "m²",
    "km2": "km²",
}
_LENGTH = "height|length|width|depth|dist|elev|alt|diam|span|radius|rain|snow|girth|size|circum"
_TIME = "time|duration|wait|delay|period|sleep|exercise|commute"
# These endings are units only after a fitting name: wait_min is minutes, but temp_min is not.
_UNITS_AFTER = {
    "m": ("m", _LENGTH),
    "in": ("inches", _LENGTH),
    "mi": ("miles", _LENGTH),
    "g": ("g", "mass|weight|fat|sugar|protein|fiber|carb|dose|fertili"),
    "l": ("L", "vol|capacity|fuel|water"),
    "s": ("seconds", _TIME),
    "min": ("minutes", _TIME),
    "f": ("°F", "temp"),
    "c": ("°C", "temp"),
}
_BRACKETED = r"(.+?)[\s_]*[(\[]\s*(?:in\s+)?([^()\[\]]+?)\s*[)\]]"
_NOT_A_UNIT = (
    r"(?i)(19|20)\d\d\b.*|\d|[\d.]+ ?(-|–|to) ?[\d.]+|(out of|per|of|at|on|by|from|since) .*"
    r"|(\S+ ){4}.*|mean|median|average|avg|total|max|approx\.?|est\.?|estimated?|actual|adjusted"
    r"|before|after|pre|post|men|women|male|female|left|right|home|away|raw|final|midterm"
)
_FUNCTION = r"(?i)(log|log10|log2|ln|sqrt|exp|√|1/|I|f)\s*\(.*\)"


def variable_from_header(header: str) -> Variable:
    """
    >>> [(v.name, v.unit) for v in map(variable_from_header, ["Temp (°F)", "bill_length_mm"])]
    [('temp', '°F'), ('bill length', 'mm')]
    """
    text = " ".join(header.split())
    if re.fullmatch(_FUNCTION, text):
        return Variable(text, column=header)
    bracketed = re.fullmatch(_BRACKETED, text)
    if bracketed is None:
        name, unit = _split_off_unit(_words(text))
    elif bracketed[2].lower() in ("x", "y"):
        name, unit = _split_off_unit(_words(bracketed[1]))
    elif re.fullmatch(_NOT_A_UNIT, bracketed[2]):
        name, unit = f"{' '.join(_words(bracketed[1]))} ({bracketed[2]})", None
    else:
        name, unit = " ".join(_words(bracketed[1])), _spelled(bracketed[2], bracketed[1])
    return Variable(name or text, unit or unit_in_name(name), column=header)


def variable_of_column(header: str, unit: str | None, start: datetime | None = None) -> Variable:
    """A column's variable, given the unit that its cells carry or the first of its dates."""
    if start is not None:
        day = f"{start:%B} {start.day}, {start.year}"
        time = f" at {start:%H:%M}" if start.hour or start.minute else ""
        return Variable(f"days since {day}{time}", "days", ("date", "time"), header, start)
    variable = variable_from_header(header)
    if unit is None or variable.unit is not None:
        return variable
    return replace(variable, unit=_spelled(unit, variable.name))


def unit_in_name(name: str) -> str | None:
    """The unit that a name such as "hours studied" starts with."""
    first, _, rest = name.lower().removeprefix("number of ").partition(" ")
    return first if first in SPELLED_UNITS and not rest.startswith("per ") else None


def _words(text: str) -> list[str]:
    is_one_word = " " not in text
    if is_one_word:
        text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Za-z])\.(?=[A-Za-z])", " ", text)
    words = text.replace("_", " ").split()
    is_title_case = not any(word.islower() and len(word) > 3 for word in words)
    has_link_word = any(word in ("in", "at", "from") for word in words)
    # Later capitals in a sentence-case header are proper names: "Rainfall in Boston".
    last = len(words) if is_one_word or (is_title_case and not has_link_word) else 1
    return [_lowered(word) if place < last else word for place, word in enumerate(words)]


def _lowered(word: str) -> str:
    is_shouted = word.isupper() and word.isalpha() and len(word) > 4
    is_capitalized = len(word) > 1 and word[1:].islower()
    return word.lower() if is_shouted or is_capitalized or word in ("X", "Y") else word


def _split_off_unit(words: list[str]) -> tuple[str, str | None]:
    name, last = " ".join(words[:-1]), "".join(words[-1:]).lower()
    # "study hours" and "miles per gallon" are whole names; "age in years" ends in its unit.
    if not name or {"per", "of"} & set(words[-2:-1]):
        return " ".join(words), None
    if last in SPELLED_UNITS:
        is_a_measure = re.search(f"{_LENGTH}|time|duration|age|weight|mass|price|cost| in$", name)
        return (name.removesuffix(" in").rstrip(",") if is_a_measure else " ".join(words)), last
    unit = _known_unit(last, name)
    return (name.removesuffix(" in").rstrip(",/- "), unit) if unit else (" ".join(words), None)


def _spelled(unit: str, name: str) -> str:
    if unit.lower() in SPELLED_UNITS:
        return unit.lower()
    is_symbol = not unit.islower() and unit not in ("F", "C")  # MB and mb differ.
    return unit if is_symbol else _known_unit(unit.lower().rstrip("."), name) or unit


def _known_unit(ending: str, name: str) -> str | None:
    unit, fitting = _UNITS_AFTER.get(ending, (None, ""))
    return unit if unit and re.search(fitting, name.lower()) else _SHORT_UNITS.get(ending)
