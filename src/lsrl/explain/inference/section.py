"""The test and the interval for the slope, in the order state, plan, do, conclude."""

from lsrl.analysis import Analysis
from lsrl.document.blocks import Block, Figures, Paragraph, Steps
from lsrl.document.numbers import as_given, p_value, stated
from lsrl.explain.inference.conditions import assumptions, condition_blocks
from lsrl.explain.inference.numbers import level_text, required_interval, t_text
from lsrl.explain.inference.plots import t_figure
from lsrl.explain.inference.sentences import (
    conclusion_sentence,
    disagreement_sentence,
    factor_sentence,
    hypotheses,
    interval_sentence,
    level_sentence,
    p_value_sentence,
    parameter_sentence,
    plausible_sentence,
    scope_sentence,
    se_slope_sentence,
)
from lsrl.explain.missing import why_missing
from lsrl.explain.steps.inference import interval_steps, significance_steps
from lsrl.stats.inference import Alternative, SlopeTest, require_alpha, require_level, slope_test


def inference_blocks(
    analysis: Analysis,
    null: float = 0,
    alternative: Alternative = "two-sided",
    alpha: float = 0.05,
    level: float = 0.95,
) -> tuple[Block, ...]:
    require_alpha(alpha)
    require_level(level)
    test = slope_test(analysis.facts, null, alternative)
    if test is None:
        reason = Paragraph(why_missing(analysis, "slope_test"), "No test or interval", "note")
        has_se = bool(analysis.facts.se_slope)
        return (reason, _se_paragraph(analysis)) if has_se else (reason,)
    plan = (
        f"A t test for the slope at α = {as_given(alpha)}, and a {level_text(level)} t interval "
        "for the slope. Both rest on the four LINE conditions."
    )
    return (
        Paragraph(parameter_sentence(analysis), "Parameter"),
        *hypothesis_blocks(analysis, null, alternative),
        Paragraph(plan, "Method"),
        *condition_blocks(analysis),
        *_notes(assumptions(analysis), "Assumptions"),
        *_test_blocks(analysis, test, alpha),
        *_interval_blocks(analysis, level, test, alpha),
        _se_paragraph(analysis),
    )


def hypothesis_blocks(
    analysis: Analysis, null: float, alternative: Alternative
) -> tuple[Block, ...]:
    labels = "Null hypothesis", "Alternative hypothesis"
    return tuple(map(Paragraph, hypotheses(analysis, null, alternative), labels))


def _test_blocks(analysis: Analysis, test: SlopeTest, alpha: float) -> tuple[Block, ...]:
    null, alternative = test.null, test.alternative
    t, p = t_text(test.t, analysis.context.digits), stated("p", p_value(test.p_value, alpha))
    scope = scope_sentence(analysis, test.p_value <= alpha, null)
    return (
        Paragraph("t counts the standard errors from the null value, β₀, to b.", "Testing β"),
        Steps(significance_steps(analysis, null, alternative, alpha)),
        Figures((t_figure(test, t, p),)),
        Paragraph(p_value_sentence(analysis, null, alternative, alpha), "p-value", kind="p_value"),
        Paragraph(
            conclusion_sentence(analysis, null, alternative, alpha), "Conclusion", kind="slope_test"
        ),
        *_notes(scope, "Limits"),
    )


def _interval_blocks(
    analysis: Analysis, level: float, test: SlopeTest, alpha: float
) -> tuple[Block, ...]:
    interval = required_interval(analysis, level)
    further = (
        factor_sentence(analysis, interval.low, interval.high),
        plausible_sentence(analysis, interval.low, interval.high, test.null),
        disagreement_sentence(test, alpha, interval),
    )
    return (
        Paragraph("The interval is b ± t* × SE(b).", "Estimating β"),
        Steps(interval_steps(analysis, level)),
        Paragraph(interval_sentence(analysis, level), "Confidence interval", kind="slope_ci"),
        Paragraph(" ".join(filter(None, further)), "Plausible slopes"),
        Paragraph(level_sentence(analysis, level), "Confidence level"),
    )


def _notes(text: str | None, label: str) -> tuple[Block, ...]:
    return (Paragraph(text, label, "note"),) if text else ()


def _se_paragraph(analysis: Analysis) -> Paragraph:
    return Paragraph(se_slope_sentence(analysis), "Standard error of the slope", kind="se_slope")
