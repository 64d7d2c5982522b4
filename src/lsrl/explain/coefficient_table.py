"""The table of coefficients, laid out as on a computer printout."""

from lsrl.analysis import Analysis
from lsrl.document.blocks import Block, KeyNumbers, Table
from lsrl.document.numbers import fixed, p_value, percent, shown
from lsrl.explain.association import r_squared_text, s_text
from lsrl.explain.equation import shown_line
from lsrl.explain.phrases import x_name
from lsrl.stats.inference import t_test

_NOT_KNOWN = "—"


def coefficient_blocks(analysis: Analysis) -> tuple[Block, ...]:
    """Empty where there is no standard error, since the table would only repeat the equation."""
    facts, line = analysis.facts, shown_line(analysis)
    if facts.se_slope is None:
        return ()
    table = Table(
        header=("Predictor", "Coef", "SE Coef", "T", "P"),
        rows=(
            ("Constant", line.intercept, *_test(analysis, facts.intercept, facts.se_intercept)),
            (x_name(analysis), line.slope, *_test(analysis, facts.slope, facts.se_slope)),
        ),
    )
    summary = []
    if facts.s is not None:
        summary.append(("S", s_text(analysis)))
    if facts.r_squared is not None:
        summary.append(("R-Sq", r_squared_text(analysis)))
    if facts.r_squared_adj is not None:
        summary.append(("R-Sq(adj)", percent(facts.r_squared_adj, analysis.context.digits)))
    if facts.df is not None:
        summary.append(("DF", f"{facts.df:,}"))
    return (table, KeyNumbers(tuple(summary))) if summary else (table,)


def _test(analysis: Analysis, estimate: float, error: float | None) -> tuple[str, str, str]:
    if error is None:
        return (_NOT_KNOWN,) * 3
    digits = analysis.context.digits
    test = t_test(estimate, error, analysis.facts.df)
    if test is None and (not error or analysis.facts.df is not None):
        return shown(error, digits), _NOT_KNOWN, _NOT_KNOWN
    t = test.t if test else estimate / error  # Only the p-value needs the sample size.
    return (
        shown(error, digits),
        shown(t, digits) if digits else fixed(t, 2),
        p_value(test.p_value) if test else _NOT_KNOWN,
    )
