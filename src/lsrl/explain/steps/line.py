"""The steps to the line and its measures, by whichever formulas the known numbers allow."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from lsrl.analysis import Analysis
from lsrl.document.blocks import Step
from lsrl.document.numbers import as_given
from lsrl.errors import DataError
from lsrl.explain.association import r_squared_text, r_text, s_text
from lsrl.explain.equation import shown_line
from lsrl.explain.inference.numbers import rate, se_text
from lsrl.explain.needs import known as require_known
from lsrl.explain.phrases import fitted_y
from lsrl.explain.steps.arithmetic import (
    ONE,
    TWO,
    Number,
    Result,
    Term,
    attempted,
    decimal_of,
    exact,
    negated,
    root,
    rounded,
    squared,
    worked,
)
from lsrl.explain.units import amount, change

Numbers = Mapping[str, Number]

SYMBOLS = {
    "x_mean": "x̄",
    "y_mean": "ȳ",
    "x_sd": "s_x",
    "y_sd": "s_y",
    "n": "n",
    "r": "r",
    "slope": "b",
    "intercept": "a",
    "r_squared": "r²",
    "s": "s",
    "se_slope": "SE(b)",
    "sse": "SSE",
    "sst": "SST",
}
TITLES = {
    "r": "Correlation",
    "slope": "Slope",
    "intercept": "Intercept",
    "r_squared": "Coefficient of determination",
    "s": "Standard deviation of the residuals",
    "se_slope": "Standard error of the slope",
}
_CAPITAL_X, _CAPITAL_Y = str.maketrans("x", "X"), str.maketrans("yȳŷ", "YȲŶ")


class Route(NamedTuple):
    """One way to a quantity. The formula's parameters name the numbers that it needs."""

    gives: str
    formula: Callable[..., Term]
    remark: str = ""

    @property
    def needs(self) -> tuple[str, ...]:
        code = self.formula.__code__
        return code.co_varnames[: code.co_argcount]

    def term(self, numbers: Numbers) -> Term:
        return self.formula(*(numbers[name] for name in self.needs))


def _signed(size: Term, slope: Number) -> Term:
    return negated(size) if slope.value < 0 else size


# For each quantity, the course's own formula comes first.
ROUTES = (
    Route("r", lambda r_squared, slope: _signed(root(r_squared), slope), ", with the slope's sign"),
    Route("r", lambda slope, x_sd, y_sd: slope * x_sd / y_sd),
    Route("slope", lambda r, y_sd, x_sd: r * y_sd / x_sd),
    Route("intercept", lambda y_mean, slope, x_mean: y_mean - slope * x_mean),
    Route("r_squared", lambda r: r * r),
    Route("r_squared", lambda sse, sst: ONE - sse / sst),
    Route("r_squared", lambda t, n: squared(t) / (squared(t) + n - TWO)),
    Route("s", lambda sse, n: root(sse / (n - TWO))),
    Route("s", lambda y_sd, r_squared, n: y_sd * root((ONE - r_squared) * (n - ONE) / (n - TWO))),
    Route("s", lambda se_slope, x_sd, n: se_slope * x_sd * root(n - ONE)),
    Route("se_slope", lambda s, x_sd, n: s / (x_sd * root(n - ONE))),
    Route("se_slope", lambda slope, t: slope / t),
    Route("se_slope", lambda slope, r, n: slope / r * root((ONE - squared(r)) / (n - TWO))),
)


def slope_step(analysis: Analysis) -> Step:
    return step_for("slope", analysis)


def intercept_step(analysis: Analysis) -> Step:
    return step_for("intercept", analysis)


def r_step(analysis: Analysis) -> Step:
    return step_for("r", analysis)


def equation_step(analysis: Analysis) -> Step:
    facts, line = analysis.facts, shown_line(analysis)
    rise = "bx" if facts.x_transform.is_identity else f"b·{facts.x_transform.of('x')}"
    formula = f"{facts.y_transform.of('ŷ')} = a + {rise}"
    return Step("Equation", formula, line.symbolic, line.named)


def step_for(quantity: str, analysis: Analysis) -> Step:
    """The step that the source leads to or, for a number that it gave, one that checks it."""
    require_known(analysis, quantity)
    numbers = numbers_of(analysis)
    step = derived_steps(analysis, numbers).get(quantity)
    step = step or _by_any_route(quantity, analysis, numbers, set(numbers))
    if step is None:
        raise DataError(
            f"{SYMBOLS[quantity]} comes straight from the {analysis.facts.source}, so there is "
            "no calculation to show."
        )
    return step


def derived_steps(analysis: Analysis, numbers: Numbers) -> dict[str, Step]:
    """A step for each quantity that the source leaves to be worked out, in a workable order."""
    known, steps = starting_quantities(analysis) & set(numbers), {}
    while found := next(_next_steps(analysis, numbers, known), None):
        quantity, steps[quantity] = found
        known.add(quantity)
    return steps


def starting_quantities(analysis: Analysis) -> set[str]:
    if analysis.facts.source == "data":
        summary = {"n", "x_mean", "y_mean", "x_sd", "y_sd", "r", "sse"}
        return summary if analysis.facts.r is not None else summary | {"slope"}
    given = {number.quantity for number in analysis.given}
    # A printout shows n as degrees of freedom, and some show r only without its sign.
    return given | {"n"} | ({"r"} if "beta" in given else set())


def _next_steps(
    analysis: Analysis, numbers: Numbers, known: set[str]
) -> Iterator[tuple[str, Step]]:
    for quantity in TITLES:
        is_wanted = quantity in numbers and quantity not in known
        if is_wanted and (step := _by_any_route(quantity, analysis, numbers, known)):
            yield quantity, step


def _by_any_route(
    quantity: str, analysis: Analysis, numbers: Numbers, known: set[str]
) -> Step | None:
    """The first route that gives the report's value. Rounded givens can lead others astray."""
    routes = [route for route in ROUTES if route.gives == quantity and known >= set(route.needs)]
    name, result = numbers[quantity].symbol, result_of(quantity, analysis)
    for route in routes:
        if step := attempted(TITLES[quantity] + route.remark, name, route.term(numbers), result):
            return step
    # Data agree with themselves, and each coefficient has one route: these only lack digits.
    if routes and (analysis.facts.source == "data" or quantity in ("slope", "intercept")):
        return worked(TITLES[quantity], name, routes[0].term(numbers), result)
    return None


def numbers_of(analysis: Analysis) -> dict[str, Number]:
    """Every known quantity as an operand: as it was given, or else as the report shows it."""
    facts, line = analysis.facts, shown_line(analysis)
    given = {number.quantity: number.value for number in analysis.given}
    numbers = {"t": exact("t", given["t"])} if "t" in given else {}
    for quantity, symbol in SYMBOLS.items():
        if (value := getattr(facts, quantity)) is not None:
            symbol = on_fitted_scale(symbol, analysis)
            is_exact = quantity in given or quantity == "n"
            numbers[quantity] = exact(symbol, value) if is_exact else rounded(symbol, value)
    texts = {"slope": line.slope, "intercept": line.intercept}
    if "r" in numbers and "r" not in given:
        texts["r"] = r_text(analysis)
    if "r_squared" in numbers and (share := r_squared_text(analysis))[0] != "<":
        texts["r_squared"] = _as_fraction(share)
    for quantity, text in texts.items():
        number = numbers[quantity]
        numbers[quantity] = Number(number.symbol, 0 if text == "0" else number.value, text)
    return numbers


def result_of(quantity: str, analysis: Analysis) -> Result:
    """A quantity as the rest of the report shows it."""
    y, line = fitted_y(analysis), shown_line(analysis)
    text, worded = {
        "r": (r_text, str),
        "slope": (lambda _: line.slope, lambda text: rate(text, analysis)),
        "intercept": (lambda _: line.intercept, lambda text: amount(text, y)),
        "r_squared": (r_squared_text, _as_both),
        "s": (s_text, lambda text: change(text, y) if y.unit else text),
        "se_slope": (se_text, str),
    }[quantity]
    return Result(getattr(analysis.facts, quantity), text(analysis), worded)


def on_fitted_scale(symbols: str, analysis: Analysis) -> str:
    """Symbols in which a capital X or Y stands for a re-expressed variable."""
    if not analysis.facts.x_transform.is_identity:
        symbols = symbols.translate(_CAPITAL_X)
    return symbols if analysis.facts.y_transform.is_identity else symbols.translate(_CAPITAL_Y)


def _as_fraction(share: str) -> str:
    return f"{decimal_of(share):f}" if share not in ("0%", "100%") else as_given(share != "0%")


def _as_both(share: str) -> str:
    return share if share[0] == "<" else f"{_as_fraction(share)} = {share}"
