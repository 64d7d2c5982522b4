"""Using a line: predictions, residuals and observed values."""

from functools import partial

from lsrl.document.blocks import Paragraph, Step, Steps
from lsrl.document.numbers import (
    as_given,
    bracketed,
    fixed,
    percent,
    plus,
    value_of,
)
from lsrl.explain.steps.prediction import prediction_steps, residual_steps
from lsrl.explain.units import amount, change
from lsrl.practice.draw import Draw
from lsrl.practice.known import Known
from lsrl.practice.makers.parts import Calculation, written
from lsrl.practice.options import Way, crossed_lineups, fair_choice
from lsrl.practice.question import Choice, Part, Question, Written
from lsrl.practice.study import Study
from lsrl.stats.prediction import predicted


def prediction(draw: Draw) -> Question:
    study = draw.study()
    known, (x, _) = study.known, draw.point(study)
    a, b = known.intercept, known.slope
    ways = (
        Way(predicted(known.analysis().facts, x), "Substitute the value of x into ŷ = a + bx."),
        Way(b * x, "The intercept has been left out.", "intercept_left_out"),
        Way(a, "This is the intercept, which is the prediction only at x = 0.", "x_left_out"),
        Way(a - b * x, "The slope has been given the wrong sign.", "sign_lost"),
        Way(b * x - a, "The intercept has been given the wrong sign.", "intercept_sign_lost"),
        Way(a + b, "The slope must be multiplied by x.", "x_left_out"),
        Way(b + a * x, "The slope and intercept have changed places.", "coefficients_swapped"),
        Way((a + b) * x, "Multiply only the slope by x, and then add.", "order_of_operations"),
        Way(a + x, "The value of x must be multiplied by the slope.", "slope_left_out"),
        Way(a + x / b, "Multiply x by the slope; do not divide.", "divided_by_slope"),
        Way(
            a + b * (x - known.x_range[0]),
            "Substitute x itself, not its distance from the smallest x.",
            "counted_from_minimum",
        ),
        Way(a + b * x / 10, "Check the decimal point in the slope times x.", "decimal_slipped"),
        Way((x - a) / b, "This puts the given value in for y, not for x.", "swapped_variables"),
    )
    ask = f"What is the predicted {study.y.name} for {study.subject(x)}?"
    worded = partial(amount, variable=study.y)
    first = Calculation(ask, ways, study.places, worded, most=known.y_max).part(draw)
    parts = (first,) if draw.is_choice else (first, extrapolation_part(study, known))
    stem = study.intro(study.line_sentence(), study.range_sentence())
    return Question(stem, parts, (Steps(prediction_steps(known.analysis(), x)),), known)


def extrapolation_part(study: Study, known: Known) -> Written:
    ask = (
        f"Should the line be used to predict the {study.y.name} for {study.subject(study.far)}? "
        "Explain."
    )
    return written(known, "extrapolation", ask, study.far)


def residual(draw: Draw) -> Question:
    study = draw.study()
    known, (x, y) = study.given_r_squared(), draw.point(study)
    value = y - predicted(known.analysis().facts, x)
    ways = [
        Way(value, "The residual is actual minus predicted, y − ŷ."),
        Way(-value, "Subtract in the other order: actual minus predicted.", "sign_reversed"),
        Way(y - known.intercept, "Subtract the whole prediction, not just a.", "y_minus_intercept"),
        Way(y - known.slope * x, "The prediction includes the intercept.", "intercept_left_out"),
        Way(
            value * (known.r_squared or 0), "A residual does not involve r².", "r_squared_drawn_in"
        ),
    ]
    parts: tuple[Part, ...]
    if draw.is_choice:
        parts = (_residual_choice(draw, study, ways),)
    else:
        ask = f"Find the residual for this {study.individual}."
        number = Calculation(ask, ways, study.places, partial(change, variable=study.y))
        meaning = f"Interpret this {study.individual}'s residual in context."
        parts = (number.as_number(), written(known, "residual", meaning, x, y))
    stem = (
        *study.intro(
            study.line_sentence(), f"For this line, r² = {percent(known.r_squared or 0)}."
        ),
        Paragraph(study.observation(x, y)),
    )
    return Question(stem, parts, (Steps(residual_steps(known.analysis(), x, y)),), known)


def _residual_choice(draw: Draw, study: Study, ways: list[Way[float]]) -> Choice:
    def worded(value: float, reading: int) -> tuple[str, float]:
        side = "above" if value * reading > 0 else "below"
        size = change(fixed(value, study.places), study.y)
        return f"{size}; the actual {study.y.name} is {side} the prediction", value

    rule = "A residual is positive for a value above the prediction, and negative for one below it."
    readings = (Way(1, rule), Way(-1, rule, "wrong_direction"))
    apart = 3 * 10.0**-study.places
    key, *mistakes = ways
    distinct = (way for way in mistakes if abs(way.value - key.value) > apart)
    # A residual many times the size of the true one tempts nobody.
    values = [key, *(way for way in distinct if apart / 3 < abs(way.value) < 10 * abs(key.value))]
    ask = f"What is the residual for this {study.individual}, and what does it mean?"
    return fair_choice(draw, ask, crossed_lineups(draw, values, readings, worded))


def observed(draw: Draw) -> Question:
    study = draw.study()
    known, (x, y) = study.known, draw.point(study)
    a, b, fitted = known.intercept, known.slope, predicted(known.analysis().facts, x)
    # Options are rounded as the data were, or the key would be the only round number.
    places = study.recorded_places
    error = fixed(y - fitted, max(places, study.places))
    e = value_of(error)
    ways = (
        Way(fitted + e, "Since residual = y − ŷ, the actual value is ŷ + residual."),
        Way(fitted - e, "Add the residual to the prediction; do not subtract it.", "sign_reversed"),
        Way(fitted, "This is the predicted value, not the actual one.", "prediction_as_actual"),
        Way(a + e, "Add the residual to the whole prediction, not just to a.", "x_left_out"),
        Way(b * x + e, "The prediction includes the intercept.", "intercept_left_out"),
        Way(a - b * x + e, "The slope has been given the wrong sign.", "sign_lost"),
        Way(b * x - a + e, "The intercept has been given the wrong sign.", "intercept_sign_lost"),
        Way(abs(e), "This is the size of the residual, not the value.", "residual_as_actual"),
        Way(a + b * (x + e), "The residual is added to ŷ, not to x.", "residual_added_to_x"),
        Way(a + b + e, "The slope must be multiplied by x.", "x_left_out"),
    )
    calculation = Calculation(
        f"What is the actual {study.y.name}?",
        ways,
        places if draw.is_choice else max(places, 0),
        partial(amount, variable=study.y),
        leeway=0.5 if study.scenario and places == 0 else 1,
        most=known.y_max,
    )
    stem = (
        *study.intro(study.line_sentence()),
        Paragraph(f"For {study.subject(x)}, the residual is {change(error, study.y)}."),
    )
    step = Step(
        "Add the residual to the prediction",
        "y = a + b × x + residual",
        f"y = {as_given(a)} {plus(as_given(b))} × {bracketed(as_given(x))} {plus(error)}",
        f"y ≈ {calculation.as_number().key}",
    )
    return Question(stem, (calculation.part(draw),), (Steps((step,)),))
