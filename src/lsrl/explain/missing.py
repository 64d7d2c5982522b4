"""Why a result is absent, and what would supply it."""

from collections.abc import Callable
from typing import NamedTuple

from lsrl.analysis import Analysis
from lsrl.document.blocks import Block, Bullets, Paragraph
from lsrl.explain.phrases import listed, y_name
from lsrl.stats.facts import Facts
from lsrl.stats.given import QUANTITIES
from lsrl.stats.summary import estimates

_NAMES = {
    **{name: quantity.name for name, quantity in QUANTITIES.items()},
    "x_range": "the range of x",
    "slope_test": "the test of the slope",
    "slope_interval": "the interval for the slope",
    "intervals": "intervals around a prediction",
    "residuals": "the residual plot",
}
_SOURCES = {
    "data": "the data",
    "summary": "summary statistics",
    "equation": "an equation",
    "printout": "a printout",
}
_CORRELATIONS = ("r", "r_squared", "r_squared_adj")
_INFERENCE = ("slope_test", "slope_interval")
_NEED_SCATTER = ("s", "se_slope", "se_intercept", "r_squared_adj", "intervals", *_INFERENCE)
_FIT = ("r", "r_squared")

# The sets of numbers that would each supply a result, the most natural first.
_SUPPLIERS: dict[str, tuple[tuple[str, ...], ...]] = {
    "r": (("r",), ("se_slope", "n")),
    "r_squared": (("r",), ("se_slope", "n")),
    "r_squared_adj": (("r", "n"),),
    "s": (("s",), ("y_sd", "r", "n"), ("sse", "n")),
    "se_slope": (("se_slope",), ("r", "n"), ("s", "x_sd", "n")),
    "se_intercept": (("se_intercept",), ("s", "n", "x_mean", "se_slope")),
    "sse": (("s", "n"),),
    "sst": (("s", "n", "r"), ("y_sd", "n")),
    "x_sd": (("x_sd",), ("s", "se_slope", "n")),
    "y_sd": (("y_sd",), ("s", "r", "n")),
    "df": (("n",),),
    "slope_test": (("se_slope", "n"), ("r", "n")),
    "slope_interval": (("se_slope", "n"), ("r", "n")),
    "intervals": (("s", "n", "x_mean", "r"), ("s", "n", "x_mean", "se_slope")),
}
_ASKED_FOR = {**_NAMES, "n": "the sample size n", "r": "r or r²"}


class _Reason(NamedTuple):
    applies: Callable[[Facts, str], bool]
    text: str


_REASONS = (
    _Reason(
        lambda facts, name: name == "residuals" and facts.source != "data",
        "Residual plots and unusual points need the data themselves, and cannot come from "
        "{source}. Fit the x and y values to see them.",
    ),
    _Reason(
        lambda facts, name: facts.y_sd == 0 and name in (*_CORRELATIONS, "slope_test"),
        "Every value of {y} is the same, so there is no variation for a line to explain.",
    ),
    _Reason(
        lambda facts, name: facts.n == 2 and name in _NEED_SCATTER,
        "A line passes exactly through any two points, which leaves nothing to measure the "
        "scatter with. That takes at least three points.",
    ),
    _Reason(
        lambda facts, name: name == "slope_test" and facts.se_slope == 0,
        "The points lie exactly on the line, so the slope's standard error is 0 and t is "
        "undefined.",
    ),
    _Reason(
        lambda facts, name: name == "intervals" and _has_all(facts, _SUPPLIERS[name][1]),
        "The interval for {y} reaches values that cannot be turned back into the original units.",
    ),
    _Reason(
        lambda facts, name: facts.source == "data",
        "It is too large or too small to calculate. Measure the variables in other units.",
    ),
    _Reason(
        lambda facts, name: name == "x_range",
        "Give the smallest and largest x to see whether a prediction is an extrapolation.",
    ),
)


def why_missing(analysis: Analysis, name: str) -> str:
    """The reason that a result is None, in whole sentences, with the remedy if there is one.

    The name is an attribute of Facts, or slope_test, slope_interval, intervals or residuals.
    """
    facts = analysis.facts
    for reason in _REASONS:
        if reason.applies(facts, name):
            return reason.text.format(source=_SOURCES[facts.source], y=y_name(analysis))
    what = _NAMES.get(name, name)
    if _was_rounded_away(analysis, name):
        return (
            f"The printout's numbers are rounded too much to give {what}. "
            "Make the program show more decimal places."
        )
    return f"The numbers given do not determine {what}. {_remedy(facts, name)}"


def missing_blocks(analysis: Analysis) -> tuple[Block, ...]:
    """What a report on this line must leave out, grouped by the reason or the remedy."""
    facts = analysis.facts
    absent = [name for name in (*_FIT, "s", "x_range") if getattr(facts, name) is None]
    absent += ["slope_test"] if not (facts.se_slope and facts.df) else []
    groups: dict[str, list[str]] = {}
    for name in absent:
        reason = why_missing(analysis, name)
        is_plain = reason.startswith("The numbers given")
        groups.setdefault(_remedy(facts, name) if is_plain else reason, []).append(_NAMES[name])
    items = [f"{_lead(listed(names))}: {_run_on(reason)}" for reason, names in groups.items()]
    if analysis.sample is None:
        items.append(why_missing(analysis, "residuals"))
    if not items:
        return ()
    return (Paragraph(f"What cannot be found from {_this(facts)}:"), Bullets(tuple(items)))


def _remedy(facts: Facts, name: str) -> str:
    routes = _SUPPLIERS.get(name, ((name,),))
    lacking = [[one for one in route if getattr(facts, one, None) is None] for route in routes]
    # A flat line, for one, has r = 0 and still no standard error.
    lacking = [route for route in lacking if route] or [[name]]
    fewest = min(map(len, lacking))
    best = [route for route in lacking if len(route) == fewest]
    options = dict.fromkeys(listed([_ASKED_FOR.get(one, one) for one in route]) for route in best)
    screen = " On a TI-84, turn Stat Diagnostics on." if _is_bare_screen(facts, name) else ""
    return f"Give {', or '.join(options)}.{screen}"


def _is_bare_screen(facts: Facts, name: str) -> bool:
    return facts.source == "printout" and name in _FIT and facts.se_slope is None


def _was_rounded_away(analysis: Analysis, name: str) -> bool:
    facts = analysis.facts
    if facts.source != "printout":
        return False
    known = estimates(facts.source, analysis.given, facts.x_range, facts.x_transform)
    needed = _SUPPLIERS[name][-1] if name == "intervals" else _SUPPLIERS["slope_test"][0]
    return all(one in known for one in (needed if name in ("intervals", *_INFERENCE) else (name,)))


def _has_all(facts: Facts, names: tuple[str, ...]) -> bool:
    return all(getattr(facts, name) is not None for name in names)


def _this(facts: Facts) -> str:
    return "these data" if facts.source == "data" else "what was given"


def _lead(names: str) -> str:
    """A capital, except on a symbol, whose case is part of its meaning."""
    return "T" + names[1:] if names.startswith("the ") else names


def _run_on(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
