"""Which re-expression to try, what it looks like beside the line, and how to fit it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from lsrl.analysis import Analysis
from lsrl.document.blocks import Block, Command, Equation, Figures, Paragraph, Table
from lsrl.document.figures import Axis, Figure, Line, Rule
from lsrl.document.numbers import DEFAULT_DIGITS, MOST_DIGITS, plus, shown, value_of
from lsrl.explain.cloud import cloud
from lsrl.explain.coefficients import variables_defined
from lsrl.explain.equation import in_original_units, shown_line
from lsrl.explain.grammar import a, capitalized, listed
from lsrl.explain.phrases import with_unit
from lsrl.explain.plots import residual_plot
from lsrl.stats.facts import Facts
from lsrl.stats.pattern import Pattern, Verdict
from lsrl.stats.points import Points
from lsrl.stats.prediction import line_at
from lsrl.stats.reexpression import Candidate, Quadratic, Ranking, rank_reexpressions
from lsrl.stats.transforms import Floats

RefitCommand = Callable[[str, str], str]

_MOST_LISTED = 4
_CURVE_POINTS = 60
_FAMILIES = {
    ("none", "log"): "exponential",
    ("log", "log"): "power",
    ("log", "none"): "logarithmic",
    ("none", "none"): "linear",
}
_IN_A_TABLE: dict[Verdict, str] = {"none": "no pattern", "unclear": "too few points to tell"}
_NOUNS: dict[Verdict, str] = {"curved": "curve", "fanning": "fan"}
_LEFT: dict[Verdict, str] = {"curved": "a curve", "fanning": "a fan", "clusters": "clusters"}
_STILL_CURVED = (
    "Describe the shape in words, fit a narrower range of the data, or use a model made for "
    "this shape."
)
_STILL_FANNING = (
    "The line can still describe the trend, but do not rely on s, the intervals or the test."
)


def reexpression_blocks(
    analysis: Analysis, command: RefitCommand | None = None
) -> tuple[Block, ...]:
    """`command` gives what to type, from the names of the x and y re-expressions."""
    if analysis.sample is None:
        return ()
    ranking = rank_reexpressions(analysis.sample)
    advice = (
        _recommendation(analysis, ranking, command) if ranking.helps else _none(analysis, ranking)
    )
    return (*advice, _table(analysis, ranking), Paragraph(_method(analysis, ranking), tone="note"))


def _recommendation(
    analysis: Analysis, ranking: Ranking, command: RefitCommand | None
) -> Iterator[Block]:
    best, fit = ranking.best, ranking.best_fit
    refit = Analysis(fit.facts, analysis.context, fit)
    removed = [_NOUNS[finding] for finding in ranking.removed]
    family = _family(best)
    model = f"{_axes(analysis, best)}{f', {a(family)} model,' if family else ''}"
    yield Paragraph(
        f"Fitting {model} removes the {listed(removed)}. {_what_is_left(best.pattern)}",
        label="Try this",
        tone="plain" if best.faults else "good",
    )
    solved = in_original_units(refit)
    caption = variables_defined(refit) + (f"; that is, {solved}" if solved else "")
    yield Equation(shown_line(refit).symbolic, caption)
    name = f"{family} model" if family else "re-expressed model"
    residuals = residual_plot(refit, annotate=False)
    yield Figures(
        (
            _beside(analysis, fit.points, name, _curve(fit.facts, _grid(fit.facts))),
            replace(
                residuals,
                key="reexpressed_residuals",
                title=f"Residuals of the {name}",
                description=f"{residuals.description} {_what_is_left(best.pattern)}",
            ),
        )
    )
    if command:
        yield Paragraph("To fit it, and get predictions in the original units:")
        yield Command(command(best.x_transform.name, best.y_transform.name))


def _none(analysis: Analysis, ranking: Ranking) -> Iterator[Block]:
    """No re-expression helps; a quadratic still may."""
    found = listed((noun for v, noun in _NOUNS.items() if analysis.pattern.has(v)), "or")
    if not found:
        yield Paragraph("The residual plot shows no curve or fan, so no re-expression is needed.")
        return
    opening = (
        f"No re-expression that was tried removes the {found} and still fits the data closely."
    )
    quadratic, is_curved = ranking.quadratic, analysis.pattern.has("curved")
    if quadratic is None or quadratic.pattern.has("curved") or not is_curved:
        advice = _STILL_CURVED if is_curved else _STILL_FANNING
        yield Paragraph(f"{opening} {advice}", label="None helps", tone="caution")
        return
    left = _what_is_left(quadratic.pattern)
    yield Paragraph(f"{opening} A quadratic does follow the curve. {left}", label="None helps")
    points = ranking.best_fit.points
    yield Equation(_quadratic_equation(analysis, quadratic, points), variables_defined(analysis))
    grid = np.linspace(points.x.min(), points.x.max(), _CURVE_POINTS)
    beside = _beside(analysis, points, "quadratic", (grid, quadratic.curve(grid)))
    unit = analysis.context.y.unit
    residuals = Figure(
        key="quadratic_residuals",
        title="Residuals of the quadratic",
        description=f"The quadratic's residuals against {analysis.context.x.name}. {left}",
        x=beside.x,
        y=Axis(f"Residual ({unit})" if unit else "Residual"),
        marks=(Rule(role="reference", axis="y", at=0), *cloud(points.x, quadratic.residuals)),
    )
    yield Figures((beside, residuals))


def _family(candidate: Candidate) -> str | None:
    pair = (candidate.x_transform, candidate.y_transform)
    x, y = ("log" if transform.log_base else transform.name for transform in pair)
    return _FAMILIES.get((x, y))


def _axes(analysis: Analysis, candidate: Candidate) -> str:
    x, y = analysis.context.x.name, analysis.context.y.name
    return f"{candidate.y_transform.of(y)} against {candidate.x_transform.of(x)}"


def _what_is_left(pattern: Pattern) -> str:
    if pattern.reason == "exact":
        return "Every residual is 0."
    if pattern.verdict == "unclear":
        return "Its residual plot shows no pattern, though with so few points one could be missed."
    left = [words for finding, words in _LEFT.items() if pattern.has(finding)]
    if left:
        return f"Its residual plot shows {listed(left)}, so it is an improvement but not a cure."
    return "Its residual plot shows random scatter with no pattern."


def _table(analysis: Analysis, ranking: Ranking) -> Table:
    """The best few and the current model, then the quadratic."""
    rows: list[tuple[str, ...]] = []
    for rank, candidate in enumerate(ranking.candidates, start=1):
        fit, verdict = _axes(analysis, candidate), _verdict(candidate.pattern)
        if candidate is ranking.current:
            fit += " (now)"
        elif rank > _MOST_LISTED:
            continue
        elif candidate.is_loose and not candidate.pattern.has("curved"):
            verdict += ", but a loose fit"
        rows.append((str(rank), fit, _family(candidate) or "", verdict))
    if ranking.quadratic:
        rows.append(("", "for comparison", "quadratic", _verdict(ranking.quadratic.pattern)))
    return Table(("Rank", "Fit", "Model", "Residual plot"), tuple(rows), text_columns=(0, 1, 2, 3))


def _verdict(pattern: Pattern) -> str:
    found = filter(None, (pattern.verdict, pattern.second))
    return listed(_IN_A_TABLE.get(verdict, verdict) for verdict in found)


def _method(analysis: Analysis, ranking: Ranking) -> str:
    sentences = [
        "The ranking goes by the residual plots, because r² cannot be compared between different "
        "scales of y. The natural log, ln, gives the same plots and predictions as log."
    ]
    context = analysis.context
    for name, refused in ((context.x.name, ranking.x_refused), (context.y.name, ranking.y_refused)):
        if refused:
            sentences.append(
                f"Because {name} reaches 0 or below, {listed(t.of(name) for t in refused)} "
                f"{'was' if len(refused) == 1 else 'were'} not tried."
            )
    if ranking.best_fit.n < (analysis.facts.n or 0):
        sentences.append(
            f"These models were fitted to {ranking.best_fit.n:,} randomly chosen points."
        )
    return " ".join(sentences)


def _grid(facts: Facts) -> Floats:
    """Values of x evenly spaced on both scales, so that a curve is smooth where it is steep."""
    assert facts.x_range is not None
    (low, high), transform = facts.x_range, facts.x_transform
    steps = np.linspace(transform.apply(low), transform.apply(high), _CURVE_POINTS)
    return np.union1d(np.linspace(low, high, _CURVE_POINTS), transform.undo(steps))


def _curve(facts: Facts, x: Floats) -> tuple[Floats, Floats]:
    """A model in the original units. NaN where it has crossed to the far side of a reciprocal."""
    on_line = line_at(facts, facts.x_transform.apply(x))
    if facts.y_transform.name == "reciprocal":
        on_line[np.sign(on_line) != np.sign(facts.y_mean or 0)] = np.nan
    return x, facts.y_transform.undo(on_line)


def _beside(analysis: Analysis, points: Points, name: str, curve: tuple[Floats, Floats]) -> Figure:
    """The data in the original units, with the current model and another."""
    context = analysis.context
    current = "current model" if analysis.facts.is_reexpressed else "line"
    low, high = points.y.min(), points.y.max()

    def near_the_data(x: Floats, y: Floats) -> dict[str, list[float]]:
        is_near = (y >= low - (high - low) / 2) & (y <= high + (high - low) / 2)
        return {"x": x.tolist(), "y": np.where(is_near, y, np.nan).tolist()}

    now, other = (
        near_the_data(*_curve(analysis.facts, _grid(analysis.facts))),
        near_the_data(*curve),
    )
    return Figure(
        key="reexpressed",
        title=f"The {current} and the {name}",
        description=f"Scatterplot of {context.y.name} against {context.x.name} in the original "
        f"units, with the {current} and the {name} drawn through it.",
        x=Axis(capitalized(with_unit(context.x))),
        y=Axis(capitalized(with_unit(context.y))),
        marks=(
            *cloud(points.x, points.y, points.indexes),
            Line(role="fit", legend=current, x=now["x"], y=now["y"]),
            Line(role="alternative", legend=name, x=other["x"], y=other["y"]),
        ),
    )


def _quadratic_equation(analysis: Analysis, quadratic: Quadratic, points: Points) -> str:
    """With enough digits that the equation as shown draws the same curve."""
    x = np.linspace(points.x.min(), points.x.max(), 5)
    exact, tolerance = quadratic.curve(x), np.ptp(points.y) / 1000
    terms = np.asarray(quadratic.curve.convert().coef, float)
    terms[np.abs(terms) * np.abs(x).max() ** np.arange(len(terms)) < 1e-9 * tolerance] = 0
    asked = analysis.context.digits
    for digits in [asked] if asked else range(DEFAULT_DIGITS, MOST_DIGITS + 1):
        texts = [shown(term, digits) for term in terms.tolist()]
        if np.abs(np.polyval([value_of(t) for t in texts[::-1]], x) - exact).max() <= tolerance:
            break
    written = [
        text + "·" * ("e" in text and bool(power)) + power
        for text, power in zip(texts, ("", "x", "x²"), strict=False)
        if text != "0"
    ] or ["0"]
    return " ".join(["ŷ =", written[0], *map(plus, written[1:])])
