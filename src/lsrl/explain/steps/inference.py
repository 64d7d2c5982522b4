"""The arithmetic of the t test and the t interval."""

from decimal import Decimal

from lsrl.analysis import Analysis
from lsrl.document.blocks import Step
from lsrl.document.numbers import fixed, p_value, shown
from lsrl.explain.inference.numbers import (
    level_text,
    required_interval,
    required_test,
    slope_ends,
    t_text,
)
from lsrl.explain.steps.arithmetic import ONE, TWO, Applied, Number, Result, exact, worked
from lsrl.explain.steps.line import derived_steps, numbers_of
from lsrl.stats.distributions import t_quantile_above, t_upper_tail
from lsrl.stats.inference import Alternative, SlopeTest


def significance_steps(
    analysis: Analysis, null: float = 0, alternative: Alternative = "two-sided", alpha: float = 0.05
) -> tuple[Step, ...]:
    """SE(b) unless it was given, then t, df and the p-value."""
    test, numbers = required_test(analysis, null, alternative), numbers_of(analysis)
    df = Result(test.df, fixed(test.df, 0))
    steps = (
        derived_steps(analysis, numbers).get("se_slope"),
        t_step(analysis, null),
        worked("Degrees of freedom", "df", numbers["n"] - TWO, df),
        _p_step(test, alpha, analysis.context.digits),
    )
    return tuple(filter(None, steps))


def t_step(analysis: Analysis, null: float = 0) -> Step:
    t, numbers = required_test(analysis, null).t, numbers_of(analysis)
    term = (numbers["slope"] - exact("β₀", null)) / numbers["se_slope"]
    return worked("Test statistic", "t", term, Result(t, t_text(t, analysis.context.digits)))


def _p_step(test: SlopeTest, alpha: float, digits: int | None) -> Step:
    is_two_sided, is_lower = test.alternative == "two-sided", test.alternative == "less"
    symbol, t = ("|t|", abs(test.t)) if is_two_sided else ("t", test.t)

    def area(edge: Decimal) -> Decimal:
        return Decimal(t_upper_tail(float(-edge if is_lower else edge), test.df))

    layout = "P(T ≤ {})" if is_lower else "P(T ≥ {})"
    tail = Applied(layout, area, Number(symbol, t, t_text(t, digits)))
    title = f"p-value, where T has the t distribution with {test.df:,} df"
    result = Result(test.p_value, p_value(test.p_value, alpha))
    return worked(title, "p", TWO * tail if is_two_sided else tail, result)


def interval_steps(analysis: Analysis, level: float = 0.95) -> tuple[Step, ...]:
    """t*, the margin of error and the two ends of b ± t*·SE(b)."""
    interval, numbers = required_interval(analysis, level), numbers_of(analysis)
    df, digits = analysis.facts.df or 0, analysis.context.digits
    critical = Number("t*", interval.t_critical, shown(interval.t_critical, digits or 4))
    margin = Number("margin", interval.margin, shown(interval.margin, digits))
    low, high = slope_ends(analysis, interval.low, interval.high)

    def quantile(below: Decimal) -> Decimal:
        return Decimal(t_quantile_above(float(1 - below), df))

    inverse = Applied(f"invT({{}}, df = {df})", quantile, (ONE + exact("C", level)) / TWO)
    title = f"Critical value for {level_text(level)} confidence"
    slope, se = numbers["slope"], numbers["se_slope"]
    return (
        worked(title, "t*", inverse, Result(critical.value, critical.text)),
        worked("Margin of error", "margin", critical * se, Result(margin.value, margin.text)),
        worked("Lower end", "low", slope - margin, Result(interval.low, low)),
        worked("Upper end", "high", slope + margin, Result(interval.high, high)),
    )
