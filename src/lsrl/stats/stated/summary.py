"""The facts of a line from whichever numbers a problem states."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from lsrl.errors import DataError, require_choice
from lsrl.stats.facts import Facts, Source
from lsrl.stats.stated.consistency import require_consistent, require_possible
from lsrl.stats.stated.derivation import Estimate, Known, derive, evaluate, is_rounded_away
from lsrl.stats.stated.given import QUANTITIES, Given, Stated, typed
from lsrl.stats.stated.identities import DF_FROM_T, X_MEAN_SIZE
from lsrl.stats.transforms import IDENTITY, Transform

FIVE_NUMBERS = ("x_mean", "y_mean", "x_sd", "y_sd", "r")
MEASURES = (
    *FIVE_NUMBERS,
    *("r_squared", "r_squared_adj", "s", "se_slope", "se_intercept", "sse", "sst"),
)
NUMBERS = (*MEASURES, "slope", "intercept", "n", "df", "t")

VAGUE = 0.25
"""A value that a printout's rounding could move by more than this fraction is not reported."""
_VAGUE_SHARE = 0.05
_VAGUE_MEAN_IN_SDS = 0.1
_CERTAIN_DF = 0.005


def state_summary(*, x_range: Iterable[object] | None = None, **numbers: object) -> Stated:
    """The line from summary statistics: any of NUMBERS that fix its slope and intercept.

    >>> facts = state_summary(x_mean=10, y_mean=50, x_sd=4, y_sd=12, r=-0.6).facts
    >>> round(facts.intercept, 9), round(facts.slope, 9)
    (68.0, -1.8)
    """
    given = typed_numbers(numbers)
    return Stated(facts_from("summary", given, x_range), given)


def typed_numbers(numbers: Mapping[str, object]) -> tuple[Given, ...]:
    for name in numbers:
        require_choice(name, NUMBERS, "statistic")
    return tuple(typed(name, number) for name, number in numbers.items() if number is not None)


def facts_from(
    source: Source,
    given: Sequence[Given],
    x_range: Iterable[object] | None = None,
    x_transform: Transform = IDENTITY,
    y_transform: Transform = IDENTITY,
) -> Facts:
    """Check the given numbers against each other, and derive all that follows from them."""
    for number in given:
        if number.quantity in QUANTITIES:
            require_possible(number)
    span = _range(x_range, x_transform)
    known = estimates(source, given, span, x_transform)
    require_consistent(given, known)
    _require_line(source, known)
    usable = {
        name: known[name].value
        for name in MEASURES
        if name in known and not (source == "printout" and is_too_vague(name, known))
    }
    facts = Facts(
        source=source,
        slope=known["slope"].value,
        intercept=known["intercept"].value,
        n=round(known["n"].value) if "n" in known else None,
        x_range=span,
        x_transform=x_transform,
        y_transform=y_transform,
    )
    return replace(facts, **usable)  # type: ignore[arg-type]


def estimates(
    source: Source,
    given: Sequence[Given],
    x_range: tuple[float, float] | None,
    x_transform: Transform,
) -> Known:
    """Every quantity that is given or follows, with the range that rounding allows it."""
    known = derive(given, is_printout=source == "printout")
    if source != "printout":
        return known
    if "df" not in known and (df := _certain_df(known)):
        known = derive([*given, Given("df", f"{df.value:.0f}", value=df.value)], is_printout=True)
        known["df"] = df
        known["n"] = Estimate(df.value + 2, df.value + 2, df.value + 2, df.sources)
    if "x_mean" not in known and x_range and (mean := _x_mean(known, x_range, x_transform)):
        known["x_mean"] = mean
    return known


def is_too_vague(name: str, known: Known) -> bool:
    """Whether a printout's rounding leaves this quantity too uncertain to report."""
    estimate = known[name]
    if not estimate.is_derived:
        # Only a fit that looks perfect in every other way has a true standard error of 0.
        fit = known.get("r_squared")
        is_perfect = fit is not None and fit.value == 1 and "t" not in known
        return is_rounded_away(estimate.sources[0]) and not is_perfect
    if QUANTITIES[name].high == 1:
        return estimate.slack > _VAGUE_SHARE
    if name == "se_slope" and "t" in known and known["t"].is_within(VAGUE):
        # However blurred the slope is, this keeps the test's t right.
        return False
    if name == "x_mean" and "x_sd" in known:
        return estimate.slack > _VAGUE_MEAN_IN_SDS * known["x_sd"].value
    return not estimate.is_within(VAGUE)


def _certain_df(known: Known) -> Estimate | None:
    """df = t²(1 − r²)/r², when there are digits enough to leave no doubt of the whole number."""
    found = evaluate(DF_FROM_T, known)
    if found is None or found.slack > _CERTAIN_DF:
        return None
    df = float(round(found.value))
    return Estimate(df, df, df, found.sources) if df and found.low <= df <= found.high else None


def _x_mean(known: Known, x_range: tuple[float, float], transform: Transform) -> Estimate | None:
    """The standard errors give the size of x̄. Only a range on one side of 0 gives its sign."""
    size = evaluate(X_MEAN_SIZE, known)
    low, high = sorted(map(transform.apply, x_range))
    if size is None or low < 0 < high:
        return None
    mean = size if high > 0 else Estimate(-size.value, -size.high, -size.low, size.sources)
    # Leaving x̄ out keeps a made-up standard error or a loose range from being an error.
    return mean if low <= mean.value <= high and math.isfinite(mean.slack) else None


def _range(x_range: Iterable[object] | None, transform: Transform) -> tuple[float, float] | None:
    if x_range is None:
        return None
    try:
        first, second = () if isinstance(x_range, str) else x_range
        low, high = sorted(typed("x_mean", end).value for end in (first, second))
    except (TypeError, ValueError):
        raise DataError(
            "The range of x must be two numbers, the smallest x and the largest, such as 1 and 9."
        ) from None
    if low == high:
        raise DataError(
            f"The range of x starts and ends at {low:g}. Give the smallest x and the largest."
        )
    transform.require_domain(low, "x")
    return low, high


def _require_line(source: Source, known: Known) -> None:
    slope, t = known.get("slope"), known.get("t")
    if slope and slope.value == 0 < slope.slack and _shows_a_trend(t, known.get("r_squared")):
        raise DataError(
            f"The slope is printed as {slope.sources[0].text}, with too few digits to use. "
            "Make the program show more decimal places, or measure x in larger units."
        )
    if slope and "intercept" in known:
        return
    if source == "printout":
        raise DataError(
            f"The printout's {'intercept' if slope else 'slope'} is missing, and the other "
            "numbers do not give it. Paste the whole table of coefficients."
        )
    if not slope and "r_squared" in known and "r" not in known:
        raise DataError(
            "r² does not say whether the line rises or falls. Give r with its sign, or the slope."
        )
    needed = FIVE_NUMBERS[:2] if slope else FIVE_NUMBERS
    missing = [QUANTITIES[name].name for name in needed if name not in known]
    if not missing:
        raise DataError("The line's numbers are too large to calculate with. Use other units.")
    raise DataError(
        f"These numbers do not fix a line. Still needed: {', '.join(missing)}. "
        "Give both means, with either the slope or both standard deviations and r."
    )


def _shows_a_trend(t: Estimate | None, r_squared: Estimate | None) -> bool:
    return bool((t and abs(t.value) >= 1) or (r_squared and r_squared.value >= _VAGUE_SHARE))
