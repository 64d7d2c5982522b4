"""Reading computer output, and inference for the slope."""

import math
from dataclasses import replace

from lsrl.document.blocks import Block, Preformatted, Steps
from lsrl.document.numbers import as_given, fixed, magnitude, p_value, shown, stated, value_of
from lsrl.explain.grammar import capitalized, the
from lsrl.explain.steps_inference import interval_steps, t_step
from lsrl.explain.steps_line import r_step
from lsrl.practice.draw import Draw
from lsrl.practice.known import Known
from lsrl.practice.makers.parts import Calculation, written
from lsrl.practice.makers.prediction import extrapolation_part
from lsrl.practice.options import Way, crossed_lineups, fair_choice, sentence_choice
from lsrl.practice.question import Choice, Part, Question
from lsrl.practice.simulate import require
from lsrl.practice.study import Study
from lsrl.stats.distributions import normal_quantile, t_critical
from lsrl.stats.inference import SlopeTest, t_test

ALPHA = 0.05
LEVEL = 0.95
_LONGEST_TERM = 22
_CONDITIONS = "Assume that the conditions for inference are met."


def printout(draw: Draw) -> Question:
    study = draw.study()
    known = study.given_r_squared()
    parts = (
        written(known, "equation", "Write the equation of the line. Define any variables you use."),
        written(known, "slope", "Interpret the slope in context."),
        written(known, "r_squared", "Identify r² and interpret it in context."),
        extrapolation_part(study, known),
    )
    return Question(_output(study, known, study.range_sentence()), parts, known=known)


def signed_r(draw: Draw) -> Question:
    sign = draw.chance.pick((-1, 1))
    study = draw.own or draw.simulated(draw.scenario(lambda each: each.sign == sign))
    known = study.given_r_squared()
    r, r_squared = known.r or 0, known.r_squared or 0
    sizes = [
        Way(abs(r), "The size of r is the square root of R-Sq, written as a decimal."),
        Way(r_squared, "R-Sq is r², so take its square root.", "r_vs_r_squared"),
        Way(r_squared**2, "Take the square root of R-Sq; do not square it.", "squared_again"),
        Way(max(_adjusted(known), 0) ** 0.5, "Use R-Sq, not R-Sq(adj).", "adjusted_r_squared"),
        Way((1 - r_squared) ** 0.5, "Take the root of R-Sq, not of 1 − R-Sq.", "complement"),
        Way(abs(known.slope), "That number is the slope, not r.", "r_as_slope"),
        Way(
            10 * abs(r), "Write R-Sq as a decimal before taking the root.", "percent_not_converted"
        ),
    ]
    sizes = [way for way in sizes if way is sizes[0] or abs(way.value - abs(r)) > 0.004]
    rule = "The correlation has the same sign as the slope."
    signs = [Way(math.copysign(1, r), rule), Way(-math.copysign(1, r), rule, "sign_lost")]
    ask = f"What is the correlation between {the(study.x.name)} and {the(study.y.name)}?"
    part: Part
    if draw.is_choice:
        # A value beyond 1 is easy to rule out, so it is offered only among five options.
        possible = [way for way in sizes if way.value <= 1 or draw.choices == 5]
        lineups = crossed_lineups(
            draw, possible, signs, lambda size, sign: (fixed(size * sign, 3), size)
        )
        part = fair_choice(draw, ask, lineups)
    else:
        ways = [replace(way, value=way.value * signs[0].value) for way in sizes]
        ways[0] = replace(ways[0], why=f"{ways[0].why} {rule}")
        part = Calculation(ask, [*ways, replace(signs[1], value=-r)], 3).as_number()
    return Question(_output(study, known), (part,), (Steps((r_step(known.analysis()),)),))


def slope_test(draw: Draw) -> Question:
    study = draw.own or _of_either_outcome(draw)
    known = study.given_r_squared()
    test = _test(known.slope, known.se_slope, known)
    require(draw.own or abs(test.p_value - ALPHA) > 0.005)
    between = f"linear relationship between {the(study.x.name)} and {the(study.y.name)}"
    question = f"At α = {ALPHA}, is there convincing evidence of a {between}?"
    steps = (Steps((t_step(known.analysis()),)),)
    if draw.is_choice:
        part = sentence_choice(draw, question, _conclusions(known, test))
        return Question(_output(study, known, _CONDITIONS), (part,), known=known)
    b, se = known.slope, known.se_slope or 0
    ways = (
        Way(test.t, "The test statistic is the slope divided by its standard error."),
        Way(-test.t, "The statistic has the same sign as the slope.", "sign_lost"),
        Way(b / known.s, "Divide by the slope's SE Coef, not by S.", "s_as_se_slope"),
        Way(se / b, "Divide the slope by its standard error, not the reverse.", "ratio_inverted"),
        Way(test.t * known.n**0.5, "SE Coef already allows for n.", "divided_by_root_n"),
    )
    statistic = Calculation("Find the test statistic for H₀: β = 0 against Hₐ: β ≠ 0.", ways, 2)
    given = f"The test gives {stated('p', p_value(test.p_value, ALPHA))}."
    parts = (statistic.as_number(), written(known, "slope_test", f"{given} {question} Explain."))
    return Question(_output(study, known, _CONDITIONS, tests=False), parts, steps, known)


def _of_either_outcome(draw: Draw) -> Study:
    scenario = draw.scenario(lambda each: each.loose)
    size = draw.chance.between(0.22, 0.72)
    return draw.simulated(scenario, draw.chance.whole(12, 26), size)


def _conclusions(known: Known, test: SlopeTest) -> list[Way[str]]:
    is_small, r_squared = test.p_value < ALPHA, known.r_squared or 0
    yes, no = ("Yes", "No")[:: 1 if is_small else -1]
    side, other = ("less", "greater")[:: 1 if is_small else -1]
    decision, opposite = ("reject", "fail to reject")[:: 1 if is_small else -1]
    why = f"The slope's p-value is {side} than α, so we {decision} the hypothesis that β = 0."
    backward = "A p-value below α is evidence against H₀. One above α is not."
    hypothesis = "the hypothesis that the true slope is 0"
    return [
        Way(f"{yes}. The p-value is {side} than α, so we {decision} H₀.", why),
        Way(f"{yes}. The p-value is {side} than α, so we {decision} {hypothesis}.", why),
        Way(
            f"{no}. The p-value is {side} than α, so we {opposite} H₀.", backward, "wrong_decision"
        ),
        Way(
            f"{no}. The p-value is {other} than α, so we {opposite} {hypothesis}.",
            "Compare α with the p-value in the slope's row, which is the second row.",
            "p_value_misread",
        ),
        Way(
            f"Yes. The sample slope, {as_given(known.slope)}, is not 0.",
            "A sample slope is almost never exactly 0, even when the true slope is.",
            "sample_as_population",
        ),
        Way(
            f"Yes. The p-value is {side} than α, which proves that the true slope is not 0."
            if is_small
            else f"No. The p-value is {side} than α, which proves that the true slope is 0.",
            "A test weighs evidence. It never proves either hypothesis.",
            "test_as_proof" if is_small else "accepts_null",
        ),
        Way(
            f"{yes}. The p-value is the probability that the true slope is 0, and that probability "
            f"is {side} than α.",
            "A p-value is a probability about the data, worked out by assuming that H₀ is true.",
            "p_as_probability_of_null",
        ),
        Way(
            f"No. R-Sq is only {_as_printed(r_squared)}, which is less than 50%."
            if r_squared < 0.5
            else f"Yes. R-Sq is {_as_printed(r_squared)}, which is at least 50%.",
            "R-Sq measures fit. The decision comes from comparing the p-value with α.",
            "r_squared_as_test",
        ),
    ]


def slope_interval(draw: Draw) -> Question:
    study = draw.study()
    known = study.given_r_squared()
    se, df = known.se_slope or 0, known.n - 2
    criticals = [
        Way(t_critical(LEVEL, df), f"Use t* for {df} degrees of freedom, which is n − 2."),
        Way(normal_quantile(0.975), "Use t*, not z*, since σ is estimated.", "z_for_t"),
        Way(t_critical(LEVEL, df + 1), "A slope has n − 2 degrees of freedom.", "wrong_df"),
        Way(t_critical(0.9, df), "This t* leaves 5% in each tail, not 2.5%.", "one_tail"),
        Way(abs(known.slope / se), "That is the test statistic, not t*.", "t_as_critical"),
    ]
    errors = [
        Way(se, "The standard error is the SE Coef in the slope's row."),
        Way(known.s, "S describes the residuals. Use the slope's SE Coef.", "s_as_se_slope"),
        Way(_se_intercept(study), "That is the intercept's standard error.", "wrong_row"),
        Way(
            value_of(shown(se / known.n**0.5)), "SE Coef already allows for n.", "divided_by_root_n"
        ),
    ]
    stem, steps = _output(study, known, _CONDITIONS), Steps(interval_steps(known.analysis(), LEVEL))
    if draw.is_choice:
        return Question(stem, (_interval_choice(draw, known, criticals, errors),), (steps,))
    margin = criticals[0].value * se
    ways = [Way(margin, f"The margin is t* × SE Coef. {criticals[0].why}")]
    ways += [replace(way, value=way.value * se) for way in criticals[1:]]
    ways += [replace(way, value=way.value * criticals[0].value) for way in errors[1:]]
    first = Calculation(
        "Find the margin of error of a 95% confidence interval for the slope.",
        ways,
        max(0, 2 - magnitude(margin)),
        slack=se / 2000,  # Tables give t* to three decimal places.
    )
    ask = "Give the 95% confidence interval for the slope, and interpret it in context."
    second = written(known, "slope_ci", ask)
    return Question(stem, (first.as_number(), second), (steps,), known)


def _interval_choice(
    draw: Draw, known: Known, criticals: list[Way[float]], errors: list[Way[float]]
) -> Choice:
    def worded(critical: float, error: float) -> tuple[str, float]:
        return f"{as_given(known.slope)} ± {fixed(critical, 3)}({shown(error)})", critical * error

    ask = "Which is a 95% confidence interval for the slope of the population regression line?"
    tempting = [way for way in criticals if way.value < 2 * criticals[0].value]
    return fair_choice(draw, ask, crossed_lineups(draw, tempting, errors, worded))


def _output(study: Study, known: Known, *more: str, tests: bool = True) -> tuple[Block, ...]:
    """The introduction and the printout. Its tests are worked from its own rounded numbers."""
    term = capitalized(study.x.name)
    term = term if len(term) <= _LONGEST_TERM else term[: _LONGEST_TERM - 1] + "…"
    rows = [["Predictor", "Coef", "SE Coef", "T", "P"]]
    for name, estimate, error in (
        ("Constant", known.intercept, _se_intercept(study)),
        (term, known.slope, known.se_slope),
    ):
        test = _test(estimate, error, known)
        p = p_value(test.p_value, ALPHA).replace(" ", "")
        coefficient = max(as_given(estimate), shown(estimate), key=len)
        rows.append([name, coefficient, shown(error or 0), fixed(test.t, 2), p])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][: 5 if tests else 3]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    fit = (
        f"S = {shown(known.s)}   R-Sq = {_as_printed(known.r_squared or 0)}   "
        f"R-Sq(adj) = {fixed(100 * max(_adjusted(known), 0), 1)}%"
    )
    purpose = f"Here is computer output for predicting {study.y_label} from {study.x_label}."
    return *study.intro(*more, purpose), Preformatted("\n".join((*lines, "", fit)))


def _as_printed(share: float) -> str:
    text = as_given(100 * share)
    return f"{text}%" if "." in text else f"{text}.0%"


def _test(estimate: float, error: float | None, known: Known) -> SlopeTest:
    test = t_test(estimate, error, known.n - 2)
    assert test is not None, "A study has scatter and at least five points."
    return test


def _se_intercept(study: Study) -> float:
    return value_of(shown(study.analysis.facts.se_intercept or 0))


def _adjusted(known: Known) -> float:
    return 1 - (1 - (known.r_squared or 0)) * (known.n - 1) / (known.n - 2)
