"""The t test and t interval for the slope."""

from dataclasses import dataclass
from typing import Literal, get_args

from lsrl.errors import DataError, require_choice
from lsrl.stats.arguments import require_number
from lsrl.stats.distributions import t_critical, t_upper_tail
from lsrl.stats.facts import Facts

Alternative = Literal["two-sided", "less", "greater"]
ALTERNATIVES: tuple[Alternative, ...] = get_args(Alternative)


@dataclass(frozen=True, slots=True, kw_only=True)
class SlopeTest:
    t: float
    df: int
    p_value: float
    null: float
    alternative: Alternative


@dataclass(frozen=True, slots=True, kw_only=True)
class Interval:
    low: float
    high: float
    level: float
    t_critical: float
    margin: float
    """t* × the standard error, on the fitted scale."""


def slope_test(
    facts: Facts, null: float = 0, alternative: Alternative = "two-sided"
) -> SlopeTest | None:
    """Test H₀: β = null, with t = (b − null) / SE(b). None without a standard error and df."""
    return t_test(facts.slope, facts.se_slope, facts.df, null, alternative)


def t_test(
    estimate: float,
    standard_error: float | None,
    df: int | None,
    null: float = 0,
    alternative: Alternative = "two-sided",
) -> SlopeTest | None:
    require_choice(alternative, ALTERNATIVES, "alternative")
    require_number(null, "the null slope")
    if not standard_error or not df:
        return None
    t = (estimate - null) / standard_error
    if alternative == "two-sided":
        p_value = 2 * t_upper_tail(abs(t), df)
    else:
        p_value = t_upper_tail(t if alternative == "greater" else -t, df)
    return SlopeTest(t=t, df=df, p_value=p_value, null=null, alternative=alternative)


def slope_interval(facts: Facts, level: float = 0.95) -> Interval | None:
    """b ± t*·SE(b). None without a standard error and df."""
    return t_interval(facts.slope, facts.se_slope, facts.df, level)


def t_interval(
    estimate: float, standard_error: float | None, df: int | None, level: float
) -> Interval | None:
    require_level(level)
    if standard_error is None or not df:
        return None
    critical = t_critical(level, df)
    margin = critical * standard_error
    return Interval(
        low=estimate - margin,
        high=estimate + margin,
        level=level,
        t_critical=critical,
        margin=margin,
    )


def require_level(level: float) -> None:
    require_number(level, "the confidence level")
    if not 0 < level < 1:
        raise DataError(
            f"A confidence level lies between 0 and 1, and {level:g} does not. "
            "For 95% confidence, give 0.95."
        )


def require_alpha(alpha: float) -> None:
    require_number(alpha, "the significance level")
    if not 0 < alpha < 1:
        raise DataError(
            f"A significance level lies between 0 and 1, and {alpha:g} does not. For 5%, give 0.05."
        )
