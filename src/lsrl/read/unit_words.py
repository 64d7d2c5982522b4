"""The words in a header that name a unit."""

import re

SPELLED_UNITS = frozenset(
    """seconds minutes hours days weeks months years millimeters centimeters meters kilometers
    millimetres centimetres metres kilometres inches feet yards miles milligrams grams kilograms
    ounces pounds tons tonnes milliliters liters litres gallons cups acres hectares degrees
    dollars cents euros points calories watts volts knots steps units people goals runs wins
    carats thousands millions billions""".split()  # noqa: SIM905
) | {"square feet", "square meters", "square miles", "beats per minute", "miles per hour"}

# Not every plural is a count: "sales", "tips" and "heights" are measured.
COUNTED = frozenset(
    """absences accidents ads assists bathrooms bedrooms beers births books cars cases children
    chirps cigarettes classes clicks cones crimes customers cylinders deaths doctors downloads
    drinks drownings eggs employees errors floors followers games hits homers injuries items
    losses manatees messages pages passengers pets pieces questions rebounds rooms shots siblings
    slices strikeouts students texts tickets touchdowns trees turnovers umbrellas visitors visits
    votes words workers""".split()  # noqa: SIM905
)
MULTIPLES = ("thousands", "millions", "billions")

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
_MASS = "mass|weight|fat|sugar|protein|fiber|carb|dose|fertili"
MEASURES = rf"{_LENGTH}|time|duration|\bage|mileage|weight|mass|price|cost"
"""Names that are whole without the unit that follows them."""
# These endings are units only after a fitting name: wait_min is minutes, but temp_min is not.
_UNITS_AFTER = {
    "m": ("m", _LENGTH),
    "in": ("inches", _LENGTH),
    "mi": ("miles", _LENGTH),
    "g": ("g", _MASS),
    "l": ("L", "vol|capacity|fuel|water"),
    "s": ("seconds", _TIME),
    "min": ("minutes", _TIME),
    "f": ("°F", "temp"),
    "c": ("°C", "temp"),
}
# A science class writes height/cm, but price/kg is a rate.
SLASHED = (
    rf"(?i)(.*(?:{_LENGTH})\w*) ?/ ?([mck]?m)|(.*time) ?/ ?(s|min|h)"
    r"|(.*mass) ?/ ?([mk]?g)|(.*temp\w*) ?/ ?(°[CF]|K)"
)


def unit_for(abbreviation: str, name: str = "") -> str | None:
    """The unit that a lowercase abbreviation stands for after this name."""
    unit, fitting = _UNITS_AFTER.get(abbreviation, (None, ""))
    return unit if unit and re.search(fitting, name.lower()) else _SHORT_UNITS.get(abbreviation)
