"""The interpretations that a student can be asked to write about a line."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lsrl.analysis import Analysis
from lsrl.document.numbers import as_given, magnitude, p_value, stated
from lsrl.explain.association import r_squared_text, r_text, s_text
from lsrl.explain.equation import shown_line
from lsrl.explain.grammar import the
from lsrl.explain.inference_numbers import end_texts
from lsrl.explain.units import amount
from lsrl.stats.inference import slope_interval, slope_test


class Prompt(NamedTuple):
    kind: str
    title: str
    ask: str
    at: float | None = None
    observed: float | None = None


def prompts(analysis: Analysis) -> Iterator[Prompt]:
    """Each question gives the numbers that its answer needs."""
    facts, line = analysis.facts, shown_line(analysis)
    yield Prompt("slope", "Slope", f"Interpret the slope, {line.slope}, in context.")
    yield Prompt("intercept", "Intercept", f"Interpret the y-intercept, {line.intercept}.")
    if facts.r is not None:
        yield Prompt("r", "Correlation", f"Interpret the correlation, r = {r_text(analysis)}.")
    if facts.r_squared is not None:
        yield Prompt(
            "r_squared",
            "Coefficient of determination",
            f"Interpret {stated('r²', r_squared_text(analysis))}.",
        )
    if facts.s:
        yield Prompt(
            "s", "Standard deviation of the residuals", f"Interpret s = {s_text(analysis)}."
        )
    yield Prompt("equation", "Equation", "Write the equation of the line. Define its variables.")
    if analysis.sample is not None:
        yield Prompt("scatterplot", "Scatterplot", "Describe the association in the scatterplot.")
        yield Prompt("suitability", "Residual plot", "Is a linear model appropriate? Explain.")
    yield from _residual(analysis)
    yield from _extrapolation(analysis)
    yield from _inference(analysis)


def _residual(analysis: Analysis) -> Iterator[Prompt]:
    sample, context = analysis.sample, analysis.context
    if sample is None or not analysis.facts.s:
        return
    # Well off the line, so that the sign is plain, but not the wildest point.
    position = np.argsort(np.abs(sample.residuals))[3 * sample.n // 4]
    x, y = float(sample.points.x[position]), float(sample.points.y[position])
    ask = (
        f"One {context.individual or 'point'} has x = {amount(as_given(x), context.x)} and "
        f"y = {amount(as_given(y), context.y)}. Find and interpret the residual."
    )
    yield Prompt("residual", "Residual", ask, x, y)


def _extrapolation(analysis: Analysis) -> Iterator[Prompt]:
    context = analysis.context
    low, high = analysis.facts.x_range or (0, 0)
    if not 0 < high - low < 1e300:
        return
    far = round(high + (high - low), -magnitude(high - low))
    if far > high and analysis.facts.x_transform.accepts(far):
        ask = (
            f"Should the line be used to predict {the(context.y.name)} at "
            f"x = {amount(as_given(far), context.x)}? Explain."
        )
        yield Prompt("extrapolation", "Prediction", ask, far)


def _inference(analysis: Analysis) -> Iterator[Prompt]:
    test, interval = slope_test(analysis.facts), slope_interval(analysis.facts, 0.95)
    if test is None or interval is None:
        return
    low, high = end_texts(interval.low, interval.high, analysis.context.digits)
    ask = f"A 95% confidence interval for the slope runs from {low} to {high}. Interpret it."
    yield Prompt("slope_ci", "Confidence interval", ask)
    p = stated("p", p_value(test.p_value, 0.05))
    ask = f"A two-sided test of H₀: β = 0 gives {p}. What do you conclude at α = 0.05?"
    yield Prompt("slope_test", "Test", ask)
