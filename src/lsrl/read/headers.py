"""A variable's name and unit, from a header such as `Temperature (°F)` or `bill_length_mm`."""

import re
from dataclasses import replace
from datetime import datetime

from lsrl.context import Variable
from lsrl.read.unit_words import COUNTED, MEASURES, MULTIPLES, SLASHED, SPELLED_UNITS, unit_for

_BRACKETED = r"(.+?)[\s_]*[(\[]\s*(?:in\s+)?([^()\[\]]+?)\s*[)\]]"
_NOT_A_UNIT = (
    r"(?i)(19|20)\d\d\b.*|\d|[\d.]+ ?(-|–|to) ?[\d.]+|(out of|per|of|at|on|by|from|since) .*"
    r"|(\S+ ){4}.*|mean|median|average|avg|total|max|approx\.?|est\.?|estimated?|actual|adjusted"
    r"|before|after|pre|post|men|women|male|female|left|right|home|away|raw|final|midterm"
    r"|(?!10+$)\d+|.*[a-z], .*"
)
# A textbook's letter after the name, a logger's run before it, and a data portal's series code.
_DECORATION = r", ?[xyXY]$|^(Latest|Run \d+|Data Set(?: \d+)?): | \[[A-Z]+(\.[A-Z0-9]+)+\]$"
_FUNCTION = r"(?i)(log|log10|log2|ln|sqrt|exp|√|1/|I|f)\s*\(.*\)"
_SPELLED_OUT = (
    (r"(?i)^(?:#|num\.?|no\.|nbr|n)(?: of)? (?=[^\W\d]{3})|^no of |^#(?=[^\W\d]{3})", "number of "),
    (r"(?i)^(?:%|pct\.?) ?(?=[^\W\d]{2})", "percent "),
    (r"(?i)^sq\.? ?(?:ft\.?|feet)$", "square feet"),
    (r"(?i)^hrs\b", "hours"),
    (r"(?i)^yrs\b", "years"),
    (r"(?i)^mins\b", "minutes"),
)
_PROPER = (
    r"(?:Jan|Febr)uary|March|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
)
_SHORT_WORDS = (
    "AGE|AREA|COST|DAYS?|DOSE|FAT|MASS|RAIN|RATE|SIZE|TEMP|TIME|WAGE|WEEK|WINS|YEAR|OF|PER"
)


def variable_from_header(header: str) -> Variable:
    """
    >>> [(v.name, v.unit) for v in map(variable_from_header, ["Temp (°F)", "bill_length_mm"])]
    [('temp', '°F'), ('bill length', 'mm')]
    """
    text = re.sub(_DECORATION, "", " ".join(header.split())) or header
    if re.fullmatch(_FUNCTION, text):
        return Variable(text, column=header)
    bracketed = re.fullmatch(_BRACKETED, text)
    unit: str | None
    if slashed := re.fullmatch(SLASHED, text):
        measure, symbol = filter(None, slashed.groups())
        name, unit = " ".join(_words(measure)), _spelled(symbol, measure)
    elif bracketed is None:
        name, unit = _split_off_unit(_words(text))
    elif bracketed[2].lower() in ("x", "y"):
        name, unit = _split_off_unit(_words(bracketed[1]))
    elif re.fullmatch(_NOT_A_UNIT, bracketed[2]):
        name, unit = f"{' '.join(_words(bracketed[1]))} ({bracketed[2]})", None
    else:
        name, unit = " ".join(_words(bracketed[1])), _spelled(bracketed[2], bracketed[1])
    for pattern, words in _SPELLED_OUT:
        name = re.sub(pattern, words, name)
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
    """The unit that a name carries.

    >>> [unit_in_name(name) for name in ("hours studied", "points per game", "MPG", "sales")]
    ['hours', 'points per game', 'mpg', None]
    """
    folded = name.lower()
    first, _, rest = folded.partition(" ")
    if folded in SPELLED_UNITS or (first in SPELLED_UNITS | COUNTED and rest.startswith("per ")):
        return folded
    if first in COUNTED:
        return first
    if first in ("percent", "percentage") and not rest.startswith("point"):
        return "%"
    if folded in ("mpg", "mph", "bpm", "rpm", "kwh"):
        return unit_for(folded)
    first, _, rest = folded.removeprefix("number of ").partition(" ")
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
    is_shouted = (
        word.isupper() and word.isalpha() and (len(word) > 4 or re.fullmatch(_SHORT_WORDS, word))
    )
    is_capitalized = len(word) > 1 and word[1:].islower() and not re.fullmatch(_PROPER, word)
    return word.lower() if is_shouted or is_capitalized or word in ("X", "Y") else word


def _split_off_unit(words: list[str]) -> tuple[str, str | None]:
    whole, name, last = " ".join(words), " ".join(words[:-1]), "".join(words[-1:]).lower()
    # "study hours" and "miles per gallon" are whole names; "age in years" ends in its unit.
    if not name or {"per", "of"} & set(words[-2:-1]) or re.fullmatch(r"(?i)sq\.? ft\.?", whole):
        return whole, None
    if last in MULTIPLES:
        name, unit = _split_off_unit(name.removesuffix(" in").rstrip(",").split())
        return name, f"{last} of {unit}" if unit else last
    if last in SPELLED_UNITS:
        is_a_measure = re.search(f"(?:{MEASURES})(?:ance|ation|itude|eter|fall)?,?$| in$", name)
        return (name.removesuffix(" in").rstrip(",") if is_a_measure else whole), last
    unit = unit_for(last, name)
    if unit == "%" and re.search(r"(?:ing|win|throw|goal|base)$", name):
        return f"{name} percentage", unit
    if unit in (None, "mpg") and not name.endswith(" in"):
        return whole, unit
    return (name.removesuffix(" in").rstrip(",/- "), unit) if unit else (whole, None)


def _spelled(unit: str, name: str) -> str:
    if unit.lower() in SPELLED_UNITS:
        return unit.lower()
    is_symbol = not unit.islower() and unit not in ("F", "C")  # MB and mb differ.
    return unit if is_symbol else unit_for(unit.lower().rstrip("."), name) or unit
